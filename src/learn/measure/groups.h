#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>

namespace saccade {

/// How many patients or videos these cases are worth, given the group of each: Kish's (sum n)^2 / sum n^2.
/// It is their number if they are of one size, and less if a few hold most of the cases.
[[nodiscard]] inline double effective_groups(std::span<const std::uint64_t> groups) {
  std::unordered_map<std::uint64_t, double> sizes;
  double squares = 0;
  for (const std::uint64_t group : groups) squares += 2 * sizes[group]++ + 1;
  const auto cases = static_cast<double>(groups.size());
  return groups.empty() ? 0 : cases * cases / squares;
}

}  // namespace saccade
