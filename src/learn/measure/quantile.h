#pragma once

#include <algorithm>
#include <vector>

namespace saccade {

/// The value that this share of the others lies under. Requires one.
template <typename T>
[[nodiscard]] T quantile_of(std::vector<T> values, double share) {
  const auto count = static_cast<double>(values.size());
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(std::min(share * count, count - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

}  // namespace saccade
