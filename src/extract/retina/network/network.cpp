#include "extract/retina/network/network.h"

#include <omp.h>

#include <algorithm>
#include <oneapi/dnnl/dnnl.hpp>
#include <unordered_map>

namespace saccade {
namespace {

using Memory = dnnl::memory;
using Layout = dnnl::memory::format_tag;

/// Photographs are the unit of parallel work, so oneDNN must not start OpenMP threads of its own.
class OneThread {
 public:
  OneThread() { omp_set_num_threads(1); }
  ~OneThread() { omp_set_num_threads(before_); }
  OneThread(const OneThread&) = delete;
  OneThread& operator=(const OneThread&) = delete;

 private:
  int before_ = omp_get_max_threads();
};

Memory::desc floats(const Memory::dims& size, Layout layout) {
  return {size, Memory::data_type::f32, layout};
}

// Debian 12 has oneDNN 2, and conda-forge has 3.
#if DNNL_VERSION_MAJOR < 3
Memory::dims size_of(const Memory::desc& memory) { return memory.dims(); }
void append_rectifier(dnnl::post_ops& steps) { steps.append_eltwise(1, dnnl::algorithm::eltwise_relu, 0, 0); }
template <typename... Shape>
dnnl::convolution_forward::primitive_desc convolution(const dnnl::engine& engine,
                                                      const dnnl::primitive_attr& attributes,
                                                      const Shape&... shape) {
  return {dnnl::convolution_forward::desc(shape...), attributes, engine};
}
#else
Memory::dims size_of(const Memory::desc& memory) { return memory.get_dims(); }
void append_rectifier(dnnl::post_ops& steps) { steps.append_eltwise(dnnl::algorithm::eltwise_relu, 0, 0); }
template <typename... Shape>
dnnl::convolution_forward::primitive_desc convolution(const dnnl::engine& engine,
                                                      const dnnl::primitive_attr& attributes,
                                                      const Shape&... shape) {
  return {engine, shape..., attributes};
}
#endif

}  // namespace

/// The layers compiled for one size of input, each in the memory layout that oneDNN finds fastest.
struct Network::Plan {
  Plan(std::vector<Layer>& layers, const Memory::dims& size) : input(floats(size, Layout::nchw), engine) {
    Memory current = input;
    for (Layer& layer : layers) current = convolve(current, layer);
    output = rearranged(current, floats(size_of(current.get_desc()), Layout::nchw));
    stream.wait();
  }

  Memory rearranged(const Memory& from, const Memory::desc& wanted) {
    if (from.get_desc() == wanted) return from;
    Memory to(wanted, engine);
    steps.push_back({dnnl::reorder(from, to), {{DNNL_ARG_FROM, from}, {DNNL_ARG_TO, to}}});
    return to;
  }

  Memory constant(std::vector<float>& values, Layout stored, const Memory::desc& wanted) {
    Memory from(floats(size_of(wanted), stored), engine, values.data());
    Memory to(wanted, engine);
    dnnl::reorder(from, to).execute(stream, from, to);
    return to;
  }

  Memory convolve(const Memory& source, Layer& layer) {
    const LayerShape& s = layer.shape;
    const Memory::dims in = size_of(source.get_desc());
    const Memory::dims out{in[0], s.outputs, s.output_side(static_cast<int>(in[2])),
                           s.output_side(static_cast<int>(in[3]))};
    dnnl::primitive_attr attributes;
    if (s.rectified) {
      dnnl::post_ops then;
      append_rectifier(then);
      attributes.set_post_ops(then);
    }
    const Memory::dims gaps(2, s.dilation - 1);  // oneDNN counts the pixels between taps
    const Memory::dims padding(2, s.padding);
    const auto chosen = convolution(engine, attributes, dnnl::prop_kind::forward_inference,
                                    dnnl::algorithm::convolution_direct, floats(in, Layout::any),
                                    floats({s.outputs, layer.inputs(), s.kernel, s.kernel}, Layout::any),
                                    floats({s.outputs}, Layout::x), floats(out, Layout::any),
                                    Memory::dims(2, s.stride), gaps, padding, padding);
    const Memory arranged = rearranged(source, chosen.src_desc());
    Memory result(chosen.dst_desc(), engine);
    steps.push_back({dnnl::convolution_forward(chosen),
                     {{DNNL_ARG_SRC, arranged},
                      {DNNL_ARG_WEIGHTS, constant(layer.kernels, Layout::oihw, chosen.weights_desc())},
                      {DNNL_ARG_BIAS, constant(layer.biases, Layout::x, chosen.bias_desc())},
                      {DNNL_ARG_DST, result}}});
    return result;
  }

  struct Step {
    dnnl::primitive primitive;
    std::unordered_map<int, Memory> arguments;
  };

  dnnl::engine engine{dnnl::engine::kind::cpu, 0};
  dnnl::stream stream{engine};
  std::vector<Step> steps;
  Memory input;
  Memory output;
};

Network::Network(std::vector<Layer> layers, int batch) : layers_(std::move(layers)), batch_(batch) {}
Network::Network(Network&& other) noexcept = default;
Network& Network::operator=(Network&& other) noexcept = default;
Network::~Network() = default;

Tensor Network::run(const Tensor& input) {
  const OneThread one_thread;
  const Memory::dims size{batch_, input.channels, input.height, input.width};
  if (!plan_ || size_of(plan_->input.get_desc()) != size) plan_ = std::make_unique<Plan>(layers_, size);

  const Memory::dims out = size_of(plan_->output.get_desc());
  Tensor output(input.count, static_cast<int>(out[1]), static_cast<int>(out[2]), static_cast<int>(out[3]));
  auto* source = static_cast<float*>(plan_->input.get_data_handle());
  const auto* result = static_cast<const float*>(plan_->output.get_data_handle());
  for (int first = 0; first < input.count; first += batch_) {
    const int items = std::min(batch_, input.count - first);
    float* filled = std::copy_n(input.item(first).data(), items * input.item_size(), source);
    std::fill(filled, source + batch_ * input.item_size(), 0.F);
    for (auto& step : plan_->steps) step.primitive.execute(plan_->stream, step.arguments);
    plan_->stream.wait();
    std::copy_n(result, items * output.item_size(), output.item(first).data());
  }
  return output;
}

RowNetwork::RowNetwork(const Weights& weights, const std::string& name)
    : scaling_(Scaling::load(weights, name)), network_(load_layers(weights, name), 32) {}

Rows RowNetwork::run(const Rows& rows) {
  Tensor input(static_cast<int>(rows.size()), static_cast<int>(rows.width()));
  for (int i = 0; i < input.count; ++i) scaling_.apply(rows[i], input.item(i));
  Tensor output = network_.run(input);
  return {output.item_size(), std::move(output.values)};
}

}  // namespace saccade
