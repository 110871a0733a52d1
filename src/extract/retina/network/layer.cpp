#include "extract/retina/network/layer.h"

namespace saccade {

std::vector<Layer> load_layers(const Weights& weights, const std::string& name) {
  std::vector<Layer> layers(weights.count(name + ".layers"));
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const std::string prefix = name + "." + std::to_string(i);
    const auto& stored = weights.array(prefix + ".shape");
    const std::vector<int> shape(stored.begin(), stored.end());
    layers[i] = {{shape.at(0), shape.at(1), shape.at(2), shape.at(3), shape.at(4), shape.at(5) != 0},
                 weights.array(prefix + ".kernels"),
                 weights.array(prefix + ".biases")};
  }
  return layers;
}

void save_layers(const std::vector<Layer>& layers, Weights& weights, const std::string& name) {
  weights.put(name + ".layers", static_cast<float>(layers.size()));
  for (std::size_t i = 0; i < layers.size(); ++i) {
    const std::string prefix = name + "." + std::to_string(i);
    const LayerShape& s = layers[i].shape;
    const std::vector<int> shape{s.outputs, s.kernel, s.stride, s.padding, s.dilation, s.rectified ? 1 : 0};
    weights.put(prefix + ".shape", std::vector<float>(shape.begin(), shape.end()));
    weights.put(prefix + ".kernels", layers[i].kernels);
    weights.put(prefix + ".biases", layers[i].biases);
  }
}

}  // namespace saccade
