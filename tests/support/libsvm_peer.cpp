#include "tests/support/libsvm_peer.h"

#include <libsvm/svm.h>

#include "extract/questions.h"
#include "sources/libsvm.h"

namespace saccade {
namespace {

double last_objective = 0;

void note_objective(const char* message) {
  const std::string text = message;
  if (text.starts_with("obj = ")) last_objective = -std::stod(text.substr(6));
}

}  // namespace

struct LibsvmPeer::State {
  std::vector<std::vector<svm_node>> rows;
  std::vector<svm_node*> starts;
  std::vector<double> labels;
  std::array<int, 2> classes{1, -1};
  std::array<double, 2> costs{};
  svm_parameter parameter{};
  svm_model* model = nullptr;
  double objective = 0;
};

LibsvmPeer::LibsvmPeer(const Labelled& cases, Kernel kernel, double suspect_cost, double normal_cost)
    : state_(std::make_unique<State>()) {
  State& state = *state_;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    std::vector<svm_node>& row = state.rows.emplace_back();
    for (std::size_t j = 0; j < cases.features.width(); ++j) {
      if (cases.features[i][j] != 0) row.push_back({static_cast<int>(j) + 1, cases.features[i][j]});
    }
    row.push_back({-1, 0});
    state.starts.push_back(row.data());
    state.labels.push_back(cases.suspect[i] ? 1 : -1);
  }
  state.costs = {suspect_cost, normal_cost};
  state.parameter = {.svm_type = C_SVC,
                     .kernel_type = kernel.is_linear() ? LINEAR : RBF,
                     .gamma = kernel.gamma,
                     .cache_size = 100,
                     .eps = 1e-3,
                     .C = 1,
                     .nr_weight = 2,
                     .weight_label = state.classes.data(),
                     .weight = state.costs.data(),
                     .shrinking = 1};
}

LibsvmPeer::~LibsvmPeer() { svm_free_and_destroy_model(&state_->model); }

void LibsvmPeer::train() {
  State& state = *state_;
  svm_set_print_string_function(note_objective);
  svm_free_and_destroy_model(&state.model);
  const svm_problem problem{static_cast<int>(state.labels.size()), state.labels.data(), state.starts.data()};
  state.model = svm_train(&problem, &state.parameter);
  state.objective = last_objective;
}

std::vector<double> LibsvmPeer::decisions(std::size_t count) const {
  std::vector<double> values(count);
  for (std::size_t i = 0; i < count; ++i) {
    svm_predict_values(state_->model, state_->starts[i], &values[i]);
    values[i] *= state_->model->label[0];
  }
  return values;
}

double LibsvmPeer::dual_objective() const { return state_->objective; }

double share_of_equal_signs(std::span<const double> one, std::span<const double> other) {
  double equal = 0;
  for (std::size_t i = 0; i < one.size(); ++i) equal += (one[i] > 0) == (other[i] > 0) ? 1 : 0;
  return equal / static_cast<double>(one.size());
}

Labelled standardised_table(const std::filesystem::path& path) {
  const bool sparse = is_libsvm(path);
  const NumberTable table = sparse ? read_libsvm(path, {}, retinopathy())
                                   : read_number_table(CsvReader(path, {"label"}), {}, retinopathy());

  Labelled cases = Labelled::from(table.cases, {{.columns = table.columns}});
  if (!sparse) cases.features = Scaling::standardising(cases.features).apply(cases.features);
  return cases;
}

}  // namespace saccade
