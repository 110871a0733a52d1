#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace saccade {

constexpr std::size_t kLearnerFolds = 3;

/// Each example's fold. Deals whole groups in turn, those with suspect examples first. Empty if a fold would
/// hold all of a class.
[[nodiscard]] std::vector<std::size_t> deal_groups(std::span<const std::uint64_t> groups,
                                                   std::span<const float> labels);

}  // namespace saccade
