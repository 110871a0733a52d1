#pragma once

#include "train/fit_network.h"
#include "train/job.h"

namespace saccade {

/// Returns its ONNX file. A target is a probability or, if the
/// recipe is exclusive, the number of a class. `jitter` is noise on the standardised features, which keeps
/// the network from leaning on fine differences that another camera would not share.
[[nodiscard]] std::string fit_perceptron(const Recipe& recipe, const Examples& examples, float jitter);

}  // namespace saccade
