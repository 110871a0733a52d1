#pragma once

#include "cases/verdict.h"
#include "learn/model/model.h"

namespace saccade {

/// A case is normal only if all of it could be read and graded, and its score is under the threshold.
/// No model clears a case that the shipped model takes for grave, or that has a flag which graders have not
/// refuted. If the grades do not support the threshold, or the case is unlike the pool, the shipped model
/// must clear it too; without one, a case that is unlike the pool is referred. A grade that came along plays
/// no part, so that it can judge the result. Requires a model that can score.
[[nodiscard]] std::vector<Verdict> decide(std::span<const Case> cases, const Model& model);

}  // namespace saccade
