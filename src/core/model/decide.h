#pragma once

#include "core/model/model.h"
#include "core/table/verdict.h"

namespace saccade {

/// A case is normal only if all of it could be read and graded, and its score is under the threshold.
/// A grade that came along plays no part, so that it can judge the result.
[[nodiscard]] Verdict decide(const Case& one, const Model& model);

}  // namespace saccade
