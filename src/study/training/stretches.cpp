#include "study/training/stretches.h"

#include <algorithm>
#include <map>

namespace saccade {

std::vector<Example> with_stretches_thinned(std::span<const Example> examples,
                                            std::span<const std::int64_t> acts) {
  std::map<std::pair<std::int64_t, bool>, std::size_t> sizes, taken;
  for (std::size_t i = 0; i < examples.size(); ++i) ++sizes[{acts[i], examples[i].suspect}];
  const auto total = [&](std::size_t most) {
    std::size_t sum = 0;
    for (const auto& [act, size] : sizes) sum += std::min(size, most);
    return sum;
  };
  // In steps, so that it seldom changes.
  std::size_t most = kMostFramesToLearnFrom;
  while (most > 1 && total(most) > kMostFramesToLearnFrom) most = most * 7 / 8;

  std::vector<Example> kept;
  for (std::size_t i = 0; i < examples.size(); ++i) {
    const std::pair act(acts[i], examples[i].suspect);
    if (++taken[act] > most) continue;
    kept.push_back(examples[i]);
    kept.back().alike = static_cast<float>(sizes[act]) / static_cast<float>(std::min(sizes[act], most));
  }
  return kept;
}

}  // namespace saccade
