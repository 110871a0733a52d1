#pragma once

#include <span>
#include <vector>

#include "cases/case.h"

namespace saccade {

/// These frames and all within `reach` of one, in rising order like them.
[[nodiscard]] std::vector<std::uint32_t> with_neighbours(std::span<const std::uint32_t> frames,
                                                         std::size_t reach);

/// Makes each frame's row the mean of its own and its neighbours', by Profile::neighbours. A frame that could
/// not be graded takes no part. The frames are one video's, in its order.
void blend_neighbours(std::span<Case> frames, std::span<const float> weights);

}  // namespace saccade
