#include "learn/learners/svm/settings.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "learn/learners/folds.h"
#include "learn/learners/scaling.h"
#include "learn/measure/roc.h"

namespace saccade {
namespace {

/// A fold only stands in for the final model, so with many cases its last digits are not worth their time.
constexpr double kToleranceOfFolds = 0.1;
constexpr std::size_t kManyCases = 1000;

float total_variance(const CompactRows& rows) {
  double sum = 0;
  for (const float gain : Scaling::standardising(rows.whole()).gain)
    sum += gain > 0 ? std::pow(gain, -2.0) : 0;
  return sum > 1e-20 ? static_cast<float>(sum) : 1;
}

double cross_validated_auc(const SvmSettings& settings, const Training& training) {
  std::vector<Scored> scored;
  for (const float decision : settings.cross_validate(training))
    scored.push_back({decision, training.labels[scored.size()] > 0});
  return auc(scored).value();
}

SvmSettings best_near(const SvmSettings& usual, const Training& training) {
  // The folds are noisy, so another setting must take away a good share of the errors.
  constexpr double kClearGain = 0.15;
  const SvmChoices& given = training.svm;
  SvmSettings best = usual;
  double best_auc = std::lerp(cross_validated_auc(usual, training), 1, kClearGain) + 0.002;
  for (const auto& [wider, dearer] : {std::pair(0.25F, 1.F), {4, 1}, {4, 0.25F}, {0.25F, 16}, {1, 16}}) {
    if ((wider != 1 && (given.gamma > 0 || given.linear)) || (dearer != 1 && given.cost > 0)) continue;
    const SvmSettings other{{usual.kernel.gamma * wider}, usual.cost * dearer, usual.class_weights};
    if (const double area = cross_validated_auc(other, training); area > best_auc)
      std::tie(best, best_auc) = std::tie(other, area);
  }
  return best;
}

}  // namespace

Weights SvmSettings::choose(const Training& training) {
  constexpr std::size_t kLeastGroupsToCompare = 10;
  const SvmChoices& given = training.svm;
  const float gamma = given.gamma > 0 ? given.gamma : 0.5F / total_variance(training.cases.rows);
  SvmSettings settings{{given.linear ? 0 : gamma}, given.cost > 0 ? given.cost : 4};
  settings.weigh_classes(training, training.all());
  const bool open = given.cost == 0 || (given.gamma == 0 && !given.linear);
  if (open && training.groups_of_rarer_class() >= kLeastGroupsToCompare)
    settings = best_near(settings, training);
  Weights tuning;
  tuning.put("gamma", settings.kernel.gamma);
  tuning.put("cost", settings.cost);
  tuning.put("class_weights", settings.class_weights);
  return tuning;
}

SvmSettings SvmSettings::load(const Weights& tuning) {
  const std::vector<float>& weights = tuning.array("class_weights");
  return {{tuning.number("gamma")}, tuning.number("cost"), {weights.at(0), weights.at(1)}};
}

void SvmSettings::weigh_classes(const Training& training, std::span<const std::uint32_t> members) {
  std::array<double, 2> counts{};
  for (const std::uint32_t i : members) counts[training.labels[i] > 0 ? 1 : 0] += training.weights[i];
  const bool balance = training.svm.balanced && counts[0] > 0 && counts[1] > 0;
  for (std::size_t kind = 0; kind < 2; ++kind)
    class_weights[kind] = balance ? static_cast<float>((counts[0] + counts[1]) / 2 / counts[kind]) : 1;
}

IncrementalSvm SvmSettings::pose(const Training& training, std::span<const std::uint32_t> members,
                                 std::span<const float> beta) const {
  IncrementalSvm svm(training.cases.rows.width(), {kernel});
  svm.reserve(members.size());
  std::vector<float> room;
  for (const std::uint32_t i : members) {
    const bool suspect = training.labels[i] > 0;
    svm.add(training.cases.rows.row(i, room), suspect, cost_of(suspect, training.weights[i]),
            beta.empty() ? 0 : beta[i]);
  }
  return svm;
}

std::vector<float> SvmSettings::cross_validate(const Training& training) const {
  std::vector<std::size_t> folds = deal_groups(training.groups, training.labels);
  if (folds.empty()) folds = deal_groups(training.keys, training.labels);
  std::vector<float> decisions(
      training.labels.size());  // zero, which says nothing, if a class has one example
  if (folds.empty()) return decisions;
  tbb::parallel_for(std::size_t{0}, kLearnerFolds, [&](std::size_t fold) {
    std::vector<std::uint32_t> seen, unseen;
    for (std::uint32_t i = 0; i < folds.size(); ++i) (folds[i] == fold ? unseen : seen).push_back(i);
    if (unseen.empty()) return;
    IncrementalSvm svm = pose(training, seen);
    svm.solve(seen.size() > kManyCases ? kToleranceOfFolds : kSolverTolerance);
    const std::vector<double> values = svm.function()(training.cases.rows.at(unseen).whole());
    for (std::size_t j = 0; j < unseen.size(); ++j) decisions[unseen[j]] = static_cast<float>(values[j]);
  });
  return decisions;
}

}  // namespace saccade
