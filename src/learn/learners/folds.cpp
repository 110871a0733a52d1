#include "learn/learners/folds.h"

#include <array>
#include <bit>
#include <map>

namespace saccade {

std::vector<std::size_t> deal_groups(std::span<const std::uint64_t> groups, std::span<const float> labels) {
  std::map<std::uint64_t, std::array<bool, 2>> classes_of;
  for (std::size_t i = 0; i < groups.size(); ++i) classes_of[groups[i]][labels[i] > 0 ? 1 : 0] = true;
  std::map<std::uint64_t, std::size_t> fold_of;
  std::array<unsigned, 2> folds_with{};
  for (const bool suspect : {true, false}) {
    for (const auto& [group, classes] : classes_of) {
      if (classes[1] != suspect) continue;
      const std::size_t fold = fold_of.emplace(group, fold_of.size() % kLearnerFolds).first->second;
      for (std::size_t kind = 0; kind < 2; ++kind) folds_with[kind] |= classes[kind] ? 1U << fold : 0;
    }
  }
  if (std::popcount(folds_with[0]) < 2 || std::popcount(folds_with[1]) < 2) return {};
  std::vector<std::size_t> folds(groups.size());
  for (std::size_t i = 0; i < groups.size(); ++i) folds[i] = fold_of[groups[i]];
  return folds;
}

}  // namespace saccade
