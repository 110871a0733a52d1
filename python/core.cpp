// The module, with the learners and strategies on NumPy arrays. No image library is loaded into the
// interpreter.

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "learn/model/growing_model.h"
#include "learn/query/strategy.h"
#include "learn/query/suggest.h"
#include "python/table_file.h"
#include "python/workflows.h"

namespace saccade {
namespace {
namespace py = pybind11;

using Matrix = py::array_t<float, py::array::c_style | py::array::forcecast>;

Rows rows_of(const Matrix& matrix) {
  if (matrix.ndim() != 2) throw Error("the features must have two dimensions.");
  return {static_cast<std::size_t>(matrix.shape(1)),
          std::vector(matrix.data(), matrix.data() + matrix.size())};
}

template <typename Action>
auto without_lock(Action action) {
  const py::gil_scoped_release released;
  return action();
}

py::array_t<double> array_of(const std::vector<double>& values) {
  return py::array_t<double>(std::ssize(values), values.data());
}

Method method_of(const std::string& learner, const std::string& strategy, const std::string& scaling,
                 std::uint64_t seed, float cost, float gamma, bool linear, bool balanced) {
  const auto* kind = std::ranges::find(kScalingNames, scaling);
  if (kind == kScalingNames.end())
    throw Error(R"("{}" is no scaling. Use robust, standard or none.)", scaling);
  return {.learner = learner,
          .strategy = strategy,
          .scaling = static_cast<ScalingKind>(kind - kScalingNames.begin()),
          .seed = seed,
          .svm = {cost, gamma, linear, balanced}};
}

void bind_model(py::module_& module) {
  // Each step gives a new model, so threads that share one never see it change.
  py::class_<GrowingModel>(module, "GrowingModel")
      .def(py::init<Method>())
      .def("with_cases",
           [](const GrowingModel& model, const Matrix& features, const std::vector<bool>& suspect) {
             const Rows rows = rows_of(features);
             return without_lock([&] { return model.with_cases(rows, suspect); });
           })
      .def("with_labels", &GrowingModel::with_labels, py::call_guard<py::gil_scoped_release>())
      .def("probabilities",
           [](const GrowingModel& model, const Matrix& features) {
             const Rows rows = rows_of(features);
             return array_of(without_lock([&] { return model.probabilities(rows); }));
           })
      .def("margins",
           [](const GrowingModel& model, const Matrix& features) {
             const Rows rows = rows_of(features);
             return array_of(without_lock([&] { return model.margins(rows); }));
           })
      .def("facts", &GrowingModel::facts)
      .def(py::pickle([](const GrowingModel& model) { return py::bytes(model.serialise()); },
                      [](const py::bytes& bytes) { return GrowingModel::parse(std::string(bytes)); }));
}

}  // namespace
}  // namespace saccade

PYBIND11_MODULE(_core, module) {
  using namespace saccade;
  using namespace pybind11::literals;
  py::register_exception<Error>(module, "SaccadeError", PyExc_ValueError);
  py::class_<Method>(module, "Method")
      .def(py::init(&method_of), "learner"_a = "", "strategy"_a = "", "scaling"_a = "robust", "seed"_a = 0,
           "cost"_a = 0, "gamma"_a = 0, "linear"_a = false, "balanced"_a = true);
  bind_model(module);
  module.def("suggest", [](const Matrix& pool, const std::vector<std::uint32_t>& graded,
                           const std::vector<bool>& suspect, const Method& method, std::size_t count) {
    const Rows rows = rows_of(pool);
    return without_lock([&] { return suggest(rows, graded, suspect, method, count); });
  });
  module.def("learner_names", learner_names);
  module.def("strategy_names", strategy_names);
  module.def("call", call_workflow);
  module.def("write_table", write_table);
}
