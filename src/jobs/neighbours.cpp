#include "jobs/neighbours.h"

#include <deque>

namespace saccade {

std::vector<std::uint32_t> with_neighbours(std::span<const std::uint32_t> frames, std::size_t reach) {
  std::vector<std::uint32_t> all;
  for (const std::uint32_t frame : frames) {
    for (std::size_t near = frame - std::min<std::size_t>(frame, reach); near <= frame + reach; ++near) {
      if (all.empty() || all.back() < near) all.push_back(near);
    }
  }
  return all;
}

void blend_neighbours(std::span<Case> frames, std::span<const float> weights) {
  const std::size_t reach = weights.size();
  std::deque<std::vector<float>> earlier;  // as they were
  for (std::size_t i = 0; i < frames.size() && reach > 0; ++i) {
    std::vector<float> row = frames[i].features.values();
    earlier.push_front(row);
    earlier.resize(std::min(earlier.size(), reach + 1));
    if (frames[i].status != Status::ok) continue;
    std::vector<float> later(row.size());
    float total = 1;
    for (std::size_t j = i - std::min(i, reach); j < std::min(frames.size(), i + reach + 1); ++j) {
      const std::size_t apart =
          frames[std::max(i, j)].frame.value().number - frames[std::min(i, j)].frame.value().number;
      if (j == i || apart > reach || frames[j].status != Status::ok) continue;
      const float weight = weights[apart - 1];
      if (j > i) frames[j].features.copy_to(later);
      std::ranges::transform(row, j < i ? earlier[i - j] : later, row.begin(),
                             [&](float sum, float value) { return sum + weight * value; });
      total += weight;
    }
    for (float& value : row) value /= total;
    frames[i].features = std::move(row);
  }
}

}  // namespace saccade
