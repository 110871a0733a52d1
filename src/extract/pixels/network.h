#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/rows.h"
#include "extract/pixels/tensor.h"

namespace saccade {

/// Runs an ONNX graph on the calling thread, since pictures are the unit of parallel work.
class Network {
 public:
  using Axes = std::vector<std::int64_t>;  ///< One that is not fixed has length -1.
  /// A file that the graph's weights lie in. No other is ever read.
  struct WeightFile {
    std::string name;
    std::string_view bytes;
  };

  explicit Network(std::string_view onnx, const WeightFile& weights = {});
  Network(Network&& other) noexcept;
  Network& operator=(Network&& other) noexcept;
  ~Network();

  [[nodiscard]] std::vector<Axes> input_axes() const;
  /// Empty if the file has no such entry.
  [[nodiscard]] std::string metadata(const char* key) const;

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
