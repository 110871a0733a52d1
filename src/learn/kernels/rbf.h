#pragma once

#include <span>

namespace saccade {

/// Replaces each squared distance d by exp(-gamma d). The size is a multiple of PointSet::kBlock.
void apply_rbf(std::span<float> squared_distances, float gamma);

}  // namespace saccade
