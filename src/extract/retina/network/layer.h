#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "learn/learners/weights.h"

namespace saccade {

/// A batch of pictures, stored item by item, channel by channel, row by row.
struct Tensor {
  int count = 0, channels = 0, height = 0, width = 0;
  std::vector<float> values;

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

/// A square convolution. A dense layer is one whose kernel covers its whole input.
struct LayerShape {
  int outputs = 0;
  int kernel = 1;
  int stride = 1;
  int padding = 0;
  int dilation = 1;
  bool rectified = true;

  [[nodiscard]] int output_side(int side) const {
    return (side + 2 * padding - dilation * (kernel - 1) - 1) / stride + 1;
  }
};

struct Layer {
  LayerShape shape;
  std::vector<float> kernels;  ///< By output, input, row and column.
  std::vector<float> biases;

  [[nodiscard]] int inputs() const {
    return static_cast<int>(kernels.size()) / (shape.outputs * shape.kernel * shape.kernel);
  }
};

[[nodiscard]] std::vector<Layer> load_layers(const Weights& weights, const std::string& name);
void save_layers(const std::vector<Layer>& layers, Weights& weights, const std::string& name);

}  // namespace saccade
