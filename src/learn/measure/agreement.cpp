#include "learn/measure/agreement.h"

#include <algorithm>
#include <cmath>

namespace saccade {

std::optional<Interval> kappa(std::span<const Rating> ratings) {
  const auto n = static_cast<double>(ratings.size());
  const auto mean_of = [&](auto value_of) {
    double sum = 0;
    for (const auto& [a, b] : ratings) sum += value_of(a, b);
    return sum / n;
  };
  const auto square = [](double value) { return value * value; };
  const double mean_a = mean_of([](int a, int /*b*/) { return a; });
  const double mean_b = mean_of([](int /*a*/, int b) { return b; });
  const double variance_a = mean_of([&](int a, int /*b*/) { return square(a - mean_a); });
  const double variance_b = mean_of([&](int /*a*/, int b) { return square(b - mean_b); });
  const double by_chance = variance_a + variance_b + square(mean_a - mean_b);
  if (!(by_chance > 0)) return std::nullopt;
  const double ratio = mean_of([&](int a, int b) { return square(a - b); }) / by_chance;

  // The delta method: each rating moves the observed and the chance disagreement.
  const double variance = mean_of([&](int a, int b) {
    const double chance = square(a - mean_b) + variance_b + square(b - mean_a) + variance_a - by_chance;
    return square((square(a - b) - ratio * chance) / by_chance);
  });
  const double reach = kNormal975 * std::sqrt(variance / n);
  // Perfect agreement has no variance, yet this share of cases could be a level apart unseen.
  const double unseen = proportion_interval(0, n)->high / by_chance;
  return Interval{1 - ratio, std::max(-1.0, 1 - std::max(ratio + reach, unseen)),
                  std::min(1.0, 1 - ratio + reach)};
}

}  // namespace saccade
