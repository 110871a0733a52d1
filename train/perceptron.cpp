#include "train/perceptron.h"
#include "train/onnx_file.h"

namespace saccade {

std::string fit_perceptron(const Recipe& recipe, const Examples& examples, float jitter) {
  constexpr int kBatch = 256;
  const Scaling scaling = Scaling::standardising(examples.rows);
  const Fitted fitted = fit_network(recipe, [&](Random& random) {
    Batch batch{{kBatch, static_cast<int>(examples.rows.width())}, {}, {kBatch, recipe.body.back().outputs}};
    for (int i = 0; i < kBatch; ++i) {
      const std::size_t row = random.below(examples.targets.size());
      scaling.apply(examples.rows[row], batch.input.item(i));
      for (float& value : batch.input.item(i)) value += jitter * random.uniform(-1.73F, 1.73F);
      const float target = examples.targets[row];
      batch.target.item(i)[recipe.exclusive ? static_cast<std::size_t>(target) : 0] =
          recipe.exclusive ? 1 : target;
    }
    return batch;
  });
  return perceptron_onnx(scaling, fitted.body);
}

}  // namespace saccade
