#pragma once

#include <string>

#include "learn/learners/scaling.h"
#include "train/layer.h"

namespace saccade {

/// The layers as an ONNX graph, for pictures of any size.
[[nodiscard]] std::string convolutional_onnx(const std::vector<Layer>& layers);

/// For rows, which are scaled first.
[[nodiscard]] std::string perceptron_onnx(const Scaling& scaling, const std::vector<Layer>& layers);

/// The last layer of the body covers all that is left of a patch. A second input joins its output before the
/// head.
[[nodiscard]] std::string patch_onnx(const std::vector<Layer>& body, const std::vector<Layer>& head,
                                     int context_width);

}  // namespace saccade
