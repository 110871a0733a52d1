#pragma once

#include "cases/verdict.h"
#include "learn/model/model.h"

namespace saccade {

/// A case is normal only if all of it could be read and graded, and its score is under the threshold.
/// Until a site's grades support a threshold, the profile's flags refer a case too.
/// A grade that came along plays no part, so that it can judge the result. Requires a model that can score.
[[nodiscard]] std::vector<Verdict> decide(std::span<const Case> cases, const Model& model);

}  // namespace saccade
