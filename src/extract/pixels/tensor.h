#pragma once

#include <span>
#include <vector>

namespace saccade {

/// A batch of pictures, stored item by item, channel by channel, row by row.
struct Tensor {
  int count = 0, channels = 0, height = 0, width = 0;
  std::vector<float> values;
  std::size_t rank = 4;  ///< How many axes the network gave it.

  Tensor() = default;
  Tensor(int items, int planes, int rows = 1, int columns = 1)
      : count(items), channels(planes), height(rows), width(columns), values(items * item_size()) {}

  [[nodiscard]] std::size_t plane_size() const { return static_cast<std::size_t>(height) * width; }
  [[nodiscard]] std::size_t item_size() const { return channels * plane_size(); }
  [[nodiscard]] std::span<float> item(int i) { return {values.data() + i * item_size(), item_size()}; }
  [[nodiscard]] std::span<const float> item(int i) const {
    return {values.data() + i * item_size(), item_size()};
  }
  [[nodiscard]] float* plane(int i, int channel) { return item(i).data() + channel * plane_size(); }
};

}  // namespace saccade
