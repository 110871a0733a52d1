#include "learn/learners/folds.h"

#include <algorithm>
#include <array>
#include <bit>

namespace saccade {

std::vector<std::size_t> deal_groups(std::span<const std::uint64_t> groups, std::span<const float> labels) {
  std::vector<std::pair<std::uint64_t, std::uint32_t>> members;
  members.reserve(groups.size());
  for (std::uint32_t i = 0; i < groups.size(); ++i) members.emplace_back(groups[i], i);
  std::ranges::sort(members);

  std::vector<std::size_t> folds(groups.size());
  std::array<unsigned, 2> folds_with{};
  std::size_t dealt = 0;
  for (const bool suspect : {true, false}) {
    for (std::size_t first = 0, last = 0; first < members.size(); first = last) {
      std::array<bool, 2> classes{};
      for (; last < members.size() && members[last].first == members[first].first; ++last)
        classes[labels[members[last].second] > 0 ? 1 : 0] = true;
      if (classes[1] != suspect) continue;
      const std::size_t fold = dealt++ % kLearnerFolds;
      for (std::size_t i = first; i < last; ++i) folds[members[i].second] = fold;
      for (std::size_t kind = 0; kind < 2; ++kind)
        folds_with[kind] |= static_cast<unsigned>(classes[kind]) << fold;
    }
  }
  if (std::popcount(folds_with[0]) < 2 || std::popcount(folds_with[1]) < 2) return {};
  return folds;
}

}  // namespace saccade
