#include "train/onnx_file.h"

#include <onnx/onnx_pb.h>
#include <span>

namespace saccade {
namespace {

using Axes = std::vector<std::int64_t>;
constexpr std::int64_t kAnyLength = -1;

/// Each step returns the name of the value that it makes.
class Graph {
 public:
  std::string input(const std::string& name, const Axes& axes) {
    onnx::TensorShapeProto& shape = *declare(*graph().add_input(), name).mutable_shape();
    for (const std::int64_t length : axes) {
      onnx::TensorShapeProto::Dimension& axis = *shape.add_dim();
      if (length != kAnyLength) axis.set_dim_value(length);
    }
    return name;
  }

  std::string constant(const std::vector<float>& values, const Axes& axes) {
    onnx::TensorProto& tensor = *graph().add_initializer();
    tensor.set_name("weights_" + std::to_string(graph().initializer_size()));
    tensor.set_data_type(onnx::TensorProto::FLOAT);
    tensor.mutable_dims()->Add(axes.begin(), axes.end());
    tensor.mutable_float_data()->Add(values.begin(), values.end());
    return tensor.name();
  }

  /// An attribute with one value is written as a number, and one with more as a list.
  std::string apply(const std::string& operation, const std::vector<std::string>& inputs,
                    const std::vector<std::pair<std::string, Axes>>& attributes = {}) {
    onnx::NodeProto& node = *graph().add_node();
    node.set_op_type(operation);
    for (const std::string& name : inputs) node.add_input(name);
    for (const auto& [name, values] : attributes) {
      onnx::AttributeProto& attribute = *node.add_attribute();
      attribute.set_name(name);
      attribute.set_type(values.size() == 1 ? onnx::AttributeProto::INT : onnx::AttributeProto::INTS);
      if (values.size() == 1) {
        attribute.set_i(values[0]);
      } else {
        attribute.mutable_ints()->Add(values.begin(), values.end());
      }
    }
    node.add_output("value_" + std::to_string(graph().node_size()));
    return node.output(0);
  }

  std::string convolve(std::string value, std::span<const Layer> layers) {
    for (const Layer& layer : layers) {
      const LayerShape& s = layer.shape;
      value = apply(
          "Conv",
          {value, constant(layer.kernels, {s.outputs, layer.inputs(), s.kernel, s.kernel}),
           constant(layer.biases, {s.outputs})},
          {{"strides", Axes(2, s.stride)}, {"pads", Axes(4, s.padding)}, {"dilations", Axes(2, s.dilation)}});
      if (s.rectified) value = apply("Relu", {value});
    }
    return value;
  }

  /// As products of matrices, which take a whole batch at once.
  std::string multiply(std::string value, std::span<const Layer> layers) {
    for (const Layer& layer : layers) {
      const int outputs = layer.shape.outputs;
      value = apply("Gemm",
                    {value, constant(layer.kernels, {outputs, std::ssize(layer.kernels) / outputs}),
                     constant(layer.biases, {outputs})},
                    {{"transB", {1}}});
      if (layer.shape.rectified) value = apply("Relu", {value});
    }
    return value;
  }

  std::string file_ending_in(const std::string& output) {
    declare(*graph().add_output(), output);
    graph().set_name("saccade");
    model_.set_ir_version(8);
    model_.add_opset_import()->set_version(17);
    return model_.SerializeAsString();
  }

 private:
  onnx::GraphProto& graph() { return *model_.mutable_graph(); }

  static onnx::TypeProto::Tensor& declare(onnx::ValueInfoProto& value, const std::string& name) {
    value.set_name(name);
    onnx::TypeProto::Tensor& type = *value.mutable_type()->mutable_tensor_type();
    type.set_elem_type(onnx::TensorProto::FLOAT);
    return type;
  }

  onnx::ModelProto model_;
};

}  // namespace

std::string convolutional_onnx(const std::vector<Layer>& layers) {
  Graph graph;
  const std::string pictures =
      graph.input("pictures", {kAnyLength, layers[0].inputs(), kAnyLength, kAnyLength});
  return graph.file_ending_in(graph.convolve(pictures, layers));
}

std::string perceptron_onnx(const Scaling& scaling, const std::vector<Layer>& layers) {
  Graph graph;
  const std::int64_t width = layers[0].inputs();
  std::string rows =
      graph.apply("Sub", {graph.input("rows", {kAnyLength, width}), graph.constant(scaling.centre, {width})});
  rows = graph.apply("Mul", {rows, graph.constant(scaling.gain, {width})});
  return graph.file_ending_in(graph.multiply(rows, layers));
}

std::string patch_onnx(const std::vector<Layer>& body, const std::vector<Layer>& head, int context_width) {
  Graph graph;
  std::string code = graph.input("patches", {kAnyLength, body[0].inputs(), kAnyLength, kAnyLength});
  code = graph.apply("Flatten", {graph.convolve(code, std::span(body).first(body.size() - 1))});
  code = graph.multiply(code, std::span(body).last(1));
  code = graph.apply("Concat", {code, graph.input("contexts", {kAnyLength, context_width})}, {{"axis", {1}}});
  return graph.file_ending_in(graph.multiply(code, head));
}

}  // namespace saccade
