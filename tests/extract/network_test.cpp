#include "extract/retina/network/network.h"

#include "base/random.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

std::vector<float> noise(std::size_t count, Random& random) {
  std::vector<float> values(count);
  for (float& value : values) value = random.normal(0.3F);
  return values;
}

Layer random_layer(const LayerShape& shape, std::size_t inputs, Random& random) {
  return {shape, noise(inputs * shape.outputs * shape.kernel * shape.kernel, random),
          noise(shape.outputs, random)};
}

float output_at(const Layer& layer, const Tensor& in, int item, int output, int y, int x) {
  const LayerShape& s = layer.shape;
  float sum = layer.biases[output];
  const int taps = s.kernel * s.kernel;
  for (int i = 0; i < in.channels * taps; ++i) {
    const int row = y * s.stride - s.padding + i % taps / s.kernel * s.dilation;
    const int column = x * s.stride - s.padding + i % s.kernel * s.dilation;
    if (row < 0 || row >= in.height || column < 0 || column >= in.width) continue;
    sum += layer.kernels[output * in.channels * taps + i] *
           in.item(item)[(i / taps * in.height + row) * in.width + column];
  }
  return s.rectified ? std::max(sum, 0.F) : sum;
}

Tensor plain_convolution(const Layer& layer, const Tensor& in) {
  Tensor out(in.count, layer.shape.outputs, layer.shape.output_side(in.height),
             layer.shape.output_side(in.width));
  for (int i = 0; i < static_cast<int>(out.values.size()); ++i) {
    const int plane = i / out.width / out.height;
    out.values[i] = output_at(layer, in, plane / out.channels, plane % out.channels,
                              i / out.width % out.height, i % out.width);
  }
  return out;
}

TEST(Network, ComputesWhatPlainLoopsDoAndIgnoresAnItemsCompany) {
  Random random(1);
  const std::vector layers{random_layer({10, 4, 2, 1}, 3, random), random_layer({8, 3, 1, 2, 2}, 10, random),
                           random_layer({.outputs = 2, .rectified = false}, 8, random)};
  Tensor input(5, 3, 12, 16);
  input.values = noise(input.values.size(), random);
  Tensor expected = input;
  for (const Layer& layer : layers) expected = plain_convolution(layer, expected);

  Weights weights;
  save_layers(layers, weights, "net");
  Network network(load_layers(weights, "net"), 4);
  const Tensor all = network.run(input);
  EXPECT_THAT(all.values, testing::Pointwise(testing::FloatNear(1e-4F), expected.values));

  Tensor third(1, 3, 12, 16);
  std::ranges::copy(input.item(2), third.values.begin());
  EXPECT_TRUE(std::ranges::equal(network.run(third).values, all.item(2)));
}

}  // namespace
}  // namespace saccade
