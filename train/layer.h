#pragma once

#include <vector>

namespace saccade {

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

}  // namespace saccade
