#include "learn/query/strategy.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace saccade {

constexpr std::array kStrategies{&kVariedStrategy, &kUncertaintyStrategy, &kBaggingStrategy, &kRandomStrategy,
                                 &kTypicalStrategy};

std::vector<std::string> strategy_names() {
  std::vector<std::string> names;
  names.reserve(kStrategies.size());
  for (const Strategy* strategy : kStrategies) names.emplace_back(strategy->name);
  return names;
}

const Strategy& strategy_named(std::string_view name) {
  for (const Strategy* strategy : kStrategies) {
    if (strategy->name == name) return *strategy;
  }
  throw Error(R"(this version has no strategy named "{}".)", name);
}

std::vector<std::uint32_t> most_useful(const Situation& situation, std::span<const float> utility,
                                       std::size_t count) {
  std::vector<std::uint32_t> order(utility.size());
  std::iota(order.begin(), order.end(), 0);
  const auto key = [&](std::uint32_t i) { return situation.pool.keys[situation.open[i]]; };
  const auto last = order.begin() + std::min(static_cast<std::ptrdiff_t>(count), std::ssize(order));
  std::partial_sort(order.begin(), last, order.end(), [&](std::uint32_t one, std::uint32_t other) {
    return utility[one] != utility[other] ? utility[one] > utility[other] : key(one) < key(other);
  });
  order.erase(last, order.end());
  for (std::uint32_t& i : order) i = situation.open[i];
  return order;
}

}  // namespace saccade
