#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/random.h"
#include "extract/pixels/tensor.h"
#include "train/layer.h"

// The only part of training that knows libtorch.
namespace saccade {

struct Batch {
  Tensor input;
  Tensor context;  ///< Joined to the body's output before the head. Empty if there is no head.
  Tensor target;   ///< Probabilities, in the shape of the output.
  std::function<void(std::span<const float>)> on_logits;  ///< If set, it hears what the network answered.
};

struct Recipe {
  std::string name;
  std::vector<LayerShape> body;
  std::vector<LayerShape> head;
  bool exclusive = false;  ///< Whether the outputs are classes of a softmax, not separate yes-or-no answers.
  bool channels_last = false;  ///< A memory layout that is quicker for many small pictures.
  int steps = 1000;
  float rate = 4e-3F;
  float decay = 0.05F;
  std::uint64_t seed = 0;
};

struct Fitted {
  std::vector<Layer> body;
  std::vector<Layer> head;
  Tensor example_input;  ///< A batch, and what libtorch's body makes of it, to check other runners against.
  Tensor example_output;
};

/// AdamW on the cross-entropy, with a short warm-up and a linear decay. Rectified layers train with batch
/// normalisation, which is folded into the plain layers that come back. It runs on the calling thread
/// alone, so the result depends on the seed only.
[[nodiscard]] Fitted fit_network(const Recipe& recipe, const std::function<Batch(Random&)>& next_batch);

}  // namespace saccade
