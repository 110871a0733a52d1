#include "train/fit_network.h"

#include <ATen/ATen.h>
#include <ATen/Parallel.h>
#include <fmt/core.h>
#include <omp.h>
#include <torch/optim/adamw.h>

#include <chrono>
#include <cmath>

namespace saccade {
namespace {

constexpr double kEpsilon = 1e-5;

at::Tensor to_torch(Tensor& tensor) {
  return at::from_blob(tensor.values.data(), {tensor.count, tensor.channels, tensor.height, tensor.width});
}

std::vector<float> values_of(const at::Tensor& tensor) {
  const at::Tensor plain = tensor.contiguous();
  return {plain.data_ptr<float>(), plain.data_ptr<float>() + plain.numel()};
}

class TrainedLayer {
 public:
  TrainedLayer(const LayerShape& shape, int inputs, Random& random)
      : shape_(shape),
        bias_(at::zeros({shape.outputs}).requires_grad_()),
        gain_(at::ones({shape.outputs}).requires_grad_()),
        mean_(at::zeros({shape.outputs})),
        variance_(at::ones({shape.outputs})) {
    Tensor start(shape.outputs, inputs, shape.kernel, shape.kernel);
    const float bound = 1 / std::sqrt(static_cast<float>(start.item_size()));
    for (float& value : start.values) value = random.uniform(-bound, bound);
    kernels_ = to_torch(start).clone().requires_grad_();
  }

  at::Tensor forward(const at::Tensor& x, bool training) {
    const at::Tensor y = at::conv2d(x, kernels_, {}, shape_.stride, shape_.padding, shape_.dilation);
    if (!shape_.rectified) return y + bias_.view({1, -1, 1, 1});
    return at::batch_norm(y, gain_, bias_, mean_, variance_, training, 0.02, kEpsilon, false).relu_();
  }

  void enrol(std::vector<at::Tensor>& decayed, std::vector<at::Tensor>& free) const {
    decayed.push_back(kernels_);
    free.insert(free.end(), {bias_, gain_});
  }

  [[nodiscard]] Layer folded() const {
    if (!shape_.rectified) return {shape_, values_of(kernels_), values_of(bias_)};
    const at::Tensor scale = gain_ / (variance_ + kEpsilon).sqrt();
    return {shape_, values_of(kernels_ * scale.view({-1, 1, 1, 1})), values_of(bias_ - mean_ * scale)};
  }

 private:
  LayerShape shape_;
  at::Tensor kernels_, bias_, gain_, mean_, variance_;
};

struct Stack {
  std::vector<TrainedLayer> layers;

  Stack(const std::vector<LayerShape>& shapes, int inputs, Random& random) {
    for (const LayerShape& shape : shapes)
      layers.emplace_back(shape, std::exchange(inputs, shape.outputs), random);
  }

  at::Tensor forward(at::Tensor x, bool training) {
    for (TrainedLayer& layer : layers) x = layer.forward(x, training);
    return x;
  }

  [[nodiscard]] std::vector<Layer> folded() const {
    std::vector<Layer> plain;
    plain.reserve(layers.size());
    for (const TrainedLayer& layer : layers) plain.push_back(layer.folded());
    return plain;
  }
};

torch::optim::AdamW optimiser_for(const Stack& body, const Stack& head, float decay) {
  using torch::optim::AdamWOptions;
  std::vector<at::Tensor> decayed, free;
  for (const Stack* stack : {&body, &head}) {
    for (const TrainedLayer& layer : stack->layers) layer.enrol(decayed, free);
  }
  std::vector<torch::optim::OptimizerParamGroup> groups;
  groups.emplace_back(decayed, std::make_unique<AdamWOptions>(AdamWOptions().weight_decay(decay)));
  groups.emplace_back(free, std::make_unique<AdamWOptions>(AdamWOptions().weight_decay(0)));
  return torch::optim::AdamW(std::move(groups));
}

}  // namespace

Fitted fit_network(const Recipe& recipe, const std::function<Batch(Random&)>& next_batch) {
  at::internal::lazy_init_num_threads();  // or libtorch would undo the next line on this thread's first call
  omp_set_num_threads(1);
  Random random(recipe.seed);
  Batch first = next_batch(random);
  Stack body(recipe.body, first.input.channels, random);
  Stack head(recipe.head, recipe.body.back().outputs + first.context.channels, random);
  torch::optim::AdamW optimiser = optimiser_for(body, head, recipe.decay);

  const auto layout = recipe.channels_last ? at::MemoryFormat::ChannelsLast : at::MemoryFormat::Contiguous;
  const auto start = std::chrono::steady_clock::now();
  const int period = std::max(1, recipe.steps / 10);
  double summed_loss = 0;
  for (int step = 1; step <= recipe.steps; ++step) {
    const double done = (step - 0.5) / recipe.steps;
    for (auto& group : optimiser.param_groups()) {
      group.options().set_lr(recipe.rate * std::min(done / 0.04, (1 - done) / 0.96));
    }
    Batch batch = next_batch(random);
    at::Tensor logits = body.forward(to_torch(batch.input).contiguous(layout), true);
    if (!recipe.head.empty()) logits = head.forward(at::cat({logits, to_torch(batch.context)}, 1), true);
    if (batch.on_logits) batch.on_logits(values_of(logits));
    const at::Tensor target = to_torch(batch.target);
    const at::Tensor loss = recipe.exclusive ? -(logits.log_softmax(1) * target).sum(1).mean()
                                             : at::binary_cross_entropy_with_logits(logits, target);
    optimiser.zero_grad();
    loss.backward();
    optimiser.step();
    summed_loss += loss.item<double>();
    if (step % period != 0) continue;
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    fmt::print(stderr, "  {}: step {} of {}, loss {:.4f}, {:.0f} s\n", recipe.name, step, recipe.steps,
               std::exchange(summed_loss, 0) / period, spent.count());
  }

  const at::NoGradGuard no_gradients;
  const at::Tensor seen = body.forward(to_torch(first.input), false);
  Tensor output(first.input.count, static_cast<int>(seen.size(1)), static_cast<int>(seen.size(2)),
                static_cast<int>(seen.size(3)));
  output.values = values_of(seen);
  return {body.folded(), head.folded(), std::move(first.input), std::move(output)};
}

}  // namespace saccade
