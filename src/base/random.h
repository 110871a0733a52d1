#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <random>
#include <utility>
#include <vector>

namespace saccade {

/// Seeded random numbers. The draws are spelled out because the standard distributions differ between
/// libraries. Parallel work takes one `stream` per item, so that results do not depend on scheduling.
class Random {
 public:
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) {
    std::seed_seq words{seed, seed >> 32U, stream, stream >> 32U};
    engine_.seed(words);
  }

  std::uint64_t bits() { return engine_(); }
  /// In [0, count).
  std::size_t below(std::size_t count) { return bits() % count; }
  /// In [low, high], both included.
  int between(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }
  float uniform(float low = 0, float high = 1) {
    return low + (high - low) * static_cast<float>(bits() >> 40U) * 0x1p-24F;
  }
  float log_uniform(float low, float high) { return low * std::pow(high / low, uniform()); }
  float angle() { return uniform(0, 2 * std::numbers::pi_v<float>); }
  float normal(float spread = 1) {
    const float radius = std::sqrt(-2 * std::log(1 - uniform()));
    return spread * radius * std::cos(angle());
  }
  bool chance(float probability) { return uniform() < probability; }
  float sign() { return chance(0.5F) ? 1.F : -1.F; }

  template <typename T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace saccade
