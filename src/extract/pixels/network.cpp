#include "extract/pixels/network.h"

#include <onnxruntime_cxx_api.h>
#include <algorithm>
#include <array>

namespace saccade {
namespace {

Ort::Session open_session(std::string_view onnx, const Network::WeightFile& weights) {
  static const Ort::Env environment = [] {
    Ort::Env made(ORT_LOGGING_LEVEL_ERROR, "saccade");
    made.DisableTelemetryEvents();
    return made;
  }();
  Ort::SessionOptions options;
  // Without an arena for each, the networks take turns in the same memory.
  options.SetIntraOpNumThreads(1).DisableCpuMemArena();
  options.AddConfigEntry("session.model_external_initializers_file_folder_path", "/dev/null");
  if (!weights.name.empty())
    options.AddExternalInitializersFromFilesInMemory(
        {weights.name}, {const_cast<char*>(weights.bytes.data())}, {weights.bytes.size()});
  return {environment, onnx.data(), onnx.size(), options};
}

std::vector<const char*> pointers_to(const std::vector<std::string>& names) {
  std::vector<const char*> pointers(names.size());
  std::ranges::transform(names, pointers.begin(), &std::string::c_str);
  return pointers;
}

Tensor tensor_of(const Ort::Value& value) {
  const std::vector<std::int64_t> axes = value.GetTensorTypeAndShapeInfo().GetShape();
  if (value.GetTensorTypeAndShapeInfo().GetElementType() != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT)
    throw std::invalid_argument("an output is not of floats");
  const auto length = [&](std::size_t axis) { return axis < axes.size() ? static_cast<int>(axes[axis]) : 1; };
  Tensor tensor(length(0), length(1), length(2), length(3));
  std::copy_n(value.GetTensorData<float>(), tensor.values.size(), tensor.values.begin());
  tensor.rank = axes.size();
  return tensor;
}

}  // namespace

struct Network::Session {
  Ort::Session graph;
  std::vector<std::string> inputs = graph.GetInputNames();
  std::vector<std::string> outputs = graph.GetOutputNames();
  Ort::MemoryInfo memory = Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeDefault);
};

Network::Network(std::string_view onnx, const WeightFile& weights)
    : session_(new Session{open_session(onnx, weights)}) {}
Network::Network(Network&& other) noexcept = default;
Network& Network::operator=(Network&& other) noexcept = default;
Network::~Network() = default;

std::vector<Network::Axes> Network::input_axes() const {
  std::vector<Axes> axes(session_->inputs.size());
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const Ort::TypeInfo type = session_->graph.GetInputTypeInfo(i);
    if (type.GetONNXType() == ONNX_TYPE_TENSOR) axes[i] = type.GetTensorTypeAndShapeInfo().GetShape();
  }
  return axes;
}

std::string Network::metadata(const char* key) const {
  const auto value = session_->graph.GetModelMetadata().LookupCustomMetadataMapAllocated(
      key, Ort::AllocatorWithDefaultOptions());
  return value ? value.get() : "";
}

std::vector<Tensor> Network::run_all(std::initializer_list<const Tensor*> inputs) {
  Ort::Session& graph = session_->graph;
  std::vector<Ort::Value> values;
  for (const Tensor* input : inputs) {
    const std::array<std::int64_t, 4> axes{input->count, input->channels, input->height, input->width};
    const std::size_t rank =
        graph.GetInputTypeInfo(values.size()).GetTensorTypeAndShapeInfo().GetDimensionsCount();
    values.push_back(Ort::Value::CreateTensor(session_->memory, const_cast<float*>(input->values.data()),
                                              input->values.size(), axes.data(),
                                              std::min(rank, axes.size())));
  }
  std::vector<Tensor> outputs;
  for (const Ort::Value& output :
       graph.Run({}, pointers_to(session_->inputs).data(), values.data(), values.size(),
                 pointers_to(session_->outputs).data(), session_->outputs.size()))
    outputs.push_back(tensor_of(output));
  return outputs;
}

Rows Network::run(const Rows& rows) {
  Tensor input(static_cast<int>(rows.size()), static_cast<int>(rows.width()));
  for (int i = 0; i < input.count; ++i) std::ranges::copy(rows[i], input.item(i).begin());
  Tensor output = run(input);
  return {output.item_size(), std::move(output.values)};
}

}  // namespace saccade
