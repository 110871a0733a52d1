#include "learn/learners/learner.h"

#include <array>
#include <numeric>
#include <unordered_set>

#include "base/error.h"

namespace saccade {

constexpr std::array kLearners{&kLogisticLearner, &kKernelLearner, &kKnnLearner, &kSvmLearner,
                               &kWorkingSetLearner};

std::vector<std::string> learner_names() {
  std::vector<std::string> names;
  names.reserve(kLearners.size());
  for (const Learner* learner : kLearners) names.emplace_back(learner->name);
  return names;
}

const Learner& learner_named(std::string_view name) {
  for (const Learner* learner : kLearners) {
    if (learner->name == name) return *learner;
  }
  throw Error(R"(this version has no learner named "{}".)", name);
}

std::size_t Training::groups_of_rarer_class() const {
  std::array<std::unordered_set<std::uint64_t>, 2> holding;
  for (std::size_t i = 0; i < labels.size(); ++i) holding[labels[i] > 0 ? 1 : 0].insert(groups[i]);
  return std::min(holding[0].size(), holding[1].size());
}

std::vector<std::uint32_t> Training::all() const { return places_from(0, labels.size()); }

Prepared Prepared::at(std::span<const std::uint32_t> places) const {
  Prepared picked{rows.at(places), {}};
  if (start.empty()) return picked;
  for (const std::uint32_t place : places) picked.start.push_back(start[place]);
  return picked;
}

}  // namespace saccade
