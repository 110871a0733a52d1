#pragma once

#include <cstddef>
#include <span>

// The two passes of one step of sequential minimal optimisation. All spans have one length, a multiple of
// PointSet::kBlock. A `bar` is 0 where a variable may move that way, and infinity where it may not.
namespace saccade {

struct Choice {
  std::size_t index;
  float value;
};

/// g -= step * (row_i - row_j); then the highest g - bar. Of equals, any may be chosen.
[[nodiscard]] Choice update_and_find_highest(std::span<float> g, float step, std::span<const float> row_i,
                                             std::span<const float> row_j, std::span<const float> rise_bar);

/// The partner j that gains most, (g_i - g_j)^2 / (k_ii + k_jj - 2 k_ij) among g_j + bar < g_i; with the
/// value being the lowest g + bar of all.
[[nodiscard]] Choice find_partner(std::span<const float> g, float g_i, float k_ii,
                                  std::span<const float> row_i, std::span<const float> diagonal,
                                  std::span<const float> fall_bar);

/// Twins have no curvature between them. With this instead, their step runs to a bound.
constexpr float kLeastCurvature = 1e-6F;

}  // namespace saccade
