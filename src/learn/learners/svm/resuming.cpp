#include "learn/learners/svm/resuming.h"

#include <algorithm>
#include <unordered_map>

#include "learn/learners/svm/sigmoid.h"

namespace saccade {
namespace {

class SvmClassifier : public Classifier {
 public:
  SvmClassifier(DecisionFunction function, Sigmoid calibration)
      : function_(std::move(function)), calibration_(calibration) {}

  [[nodiscard]] std::vector<double> score(const Prepared& cases) const override {
    std::vector<double> scores = function_(cases.rows.whole());
    std::ranges::transform(scores, scores.begin(), calibration_);
    return scores;
  }
  [[nodiscard]] std::size_t cases_held() const override { return function_.cases_held(); }
  void save(Weights& weights) const override {
    function_.save(weights);
    weights.put("svm.slope", calibration_.slope);
    weights.put("svm.offset", calibration_.offset);
  }

 private:
  DecisionFunction function_;
  Sigmoid calibration_;
};

}  // namespace

Resumed::Resumed(const Training& training) {
  const std::size_t count = training.labels.size();
  memory = {training.keys, training.labels, std::vector<float>(count), std::vector<float>(count),
            std::vector<float>(count)};
  const Memory& last = *training.memory;
  std::unordered_map<std::uint64_t, std::size_t> slots(last.keys.size());
  for (std::size_t slot = 0; slot < last.keys.size(); ++slot) slots.emplace(last.keys[slot], slot);
  for (std::uint32_t i = 0; i < count; ++i) {
    const auto slot = slots.find(training.keys[i]);
    (slot == slots.end() ? fresh : known).push_back(i);
    if (slot == slots.end()) continue;
    for (const auto field : Memory::kFields) (memory.*field)[i] = (last.*field)[slot->second];
  }
}

void Resumed::hold_out_first(const Training& training, const SvmSettings& settings) {
  if (known.empty()) memory.held_out = settings.cross_validate(training);
}

void Resumed::hold_out_fresh(const Training& training, const IncrementalSvm& before) {
  if (known.empty()) return;
  const std::vector<double> decisions = before.function()(training.cases.rows.at(fresh).whole());
  for (std::size_t j = 0; j < fresh.size(); ++j) memory.held_out[fresh[j]] = static_cast<float>(decisions[j]);
}

Fit Resumed::finish(const Training& training, const SvmSettings& settings, const IncrementalSvm& svm,
                    std::span<const std::uint32_t> members, bool converged) {
  memory.labels = training.labels;
  std::ranges::fill(memory.beta, 0);
  for (std::size_t j = 0; j < members.size(); ++j) {
    memory.beta[members[j]] = static_cast<float>(svm.beta(j));
    memory.kept[members[j]] = 1;
  }
  const Sigmoid calibration = Sigmoid::fit(memory.held_out, training.labels, training.weights);
  Fit fit{std::make_shared<SvmClassifier>(svm.function(), calibration), {}};
  for (const float decision : memory.held_out) fit.held_out.push_back(calibration(decision));
  if (members.size() == training.labels.size()) {
    fit.fitted.resize(members.size());
    for (std::size_t j = 0; j < members.size(); ++j) fit.fitted[members[j]] = calibration(svm.decision(j));
  }
  fit.facts = {{"converged", converged ? 1 : 0},
               {"cost", settings.cost},
               {"gamma", settings.kernel.gamma},
               {"normal_weight", settings.class_weights[0]},
               {"suspect_weight", settings.class_weights[1]},
               {"cases_kept", members.size()},
               {"support_vectors", memory.beta.size() - std::ranges::count(memory.beta, 0)},
               {"dual_objective", svm.dual_objective()},
               {"slope", calibration.slope},
               {"offset", calibration.offset}};
  fit.memory = std::move(memory);
  return fit;
}

std::shared_ptr<const Classifier> load_svm(const Weights& weights) {
  return std::make_shared<SvmClassifier>(DecisionFunction::load(weights),
                                         Sigmoid{weights.number("svm.slope"), weights.number("svm.offset")});
}

}  // namespace saccade
