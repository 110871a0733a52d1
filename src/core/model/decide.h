#pragma once

#include "core/model/model.h"
#include "core/table/verdict.h"

namespace saccade {

/// A case is normal only if all of it could be read and graded, and its score is under the threshold.
/// Until a site's grades support a threshold, exudates near the fovea refer an exam too.
/// A grade that came along plays no part, so that it can judge the result. Requires a model that can score.
[[nodiscard]] std::vector<Verdict> decide(std::span<const Case* const> cases, const Model& model);

/// A physician's grade takes the place of the model's decision, but cannot clear what could not be read.
void override_with(Grade grade, ReferralLine line, Verdict& verdict);

}  // namespace saccade
