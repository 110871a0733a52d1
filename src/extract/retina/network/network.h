#pragma once

#include <memory>
#include <vector>

#include "extract/retina/network/layer.h"
#include "learn/learners/scaling.h"

namespace saccade {

/// Runs a stack of convolutions on the calling thread. It keeps its buffers, so each thread needs its own.
class Network {
 public:
  /// Items always go through `batch` at a time, so that an item's result does not depend on its company.
  explicit Network(std::vector<Layer> layers, int batch = 1);
  Network(Network&& other) noexcept;
  Network& operator=(Network&& other) noexcept;
  ~Network();

  [[nodiscard]] Tensor run(const Tensor& input);

 private:
  struct Plan;

  std::vector<Layer> layers_;
  int batch_;
  std::unique_ptr<Plan> plan_;
};

/// A perceptron on feature rows.
class RowNetwork {
 public:
  RowNetwork(const Weights& weights, const std::string& name);

  /// One row of logits for each row.
  [[nodiscard]] Rows run(const Rows& rows);

 private:
  Scaling scaling_;
  Network network_;
};

}  // namespace saccade
