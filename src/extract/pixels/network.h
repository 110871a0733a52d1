#pragma once

#include <memory>
#include <string_view>

#include "base/rows.h"
#include "extract/pixels/tensor.h"

namespace saccade {

/// Runs an ONNX graph on the calling thread, since pictures are the unit of parallel work.
class Network {
 public:
  explicit Network(std::string_view onnx);
  Network(Network&& other) noexcept;
  Network& operator=(Network&& other) noexcept;
  ~Network();

  /// Inputs and outputs are in the graph's order. Axes that it lacks have length 1 here.
  [[nodiscard]] std::vector<Tensor> run_all(std::initializer_list<const Tensor*> inputs);
  [[nodiscard]] Tensor run(const Tensor& input) { return std::move(run_all({&input}).front()); }
  /// For a perceptron: a row of logits for each row.
  [[nodiscard]] Rows run(const Rows& rows);

 private:
  struct Session;
  std::unique_ptr<Session> session_;
};

}  // namespace saccade
