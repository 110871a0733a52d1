#include "learn/model/pool.h"

#include <algorithm>
#include <array>

#include "learn/kernels/distances.h"

namespace saccade {

float Pool::usual_squared_distance() const {
  std::vector<float> distances{0};
  for (std::size_t i = 0; size() > 0 && i < 200; ++i)
    distances.push_back(cases.rows.squared_distance_between(rehash(i, 0) % size(), rehash(i, 1) % size()));
  std::ranges::sort(distances);
  return distances[distances.size() / 2];
}

ClassCounts::ClassCounts(std::span<const Example> examples) {
  for (const Example& example : examples) ++(example.suspect ? suspect : normal);
}

std::vector<Example> thinned(std::span<const Example> examples, std::size_t most) {
  if (examples.size() <= most) return {examples.begin(), examples.end()};
  const std::span<const Example> newest = examples.last(most / 10);
  const std::span<const Example> older = examples.first(examples.size() - newest.size());
  const ClassCounts counts(older);
  const std::size_t room = most - newest.size();
  const std::size_t rare_room = std::min(counts.rarer(), room / 2);
  const std::array all{counts.normal, counts.suspect};
  const std::array quota = counts.suspect < counts.normal ? std::array{room - rare_room, rare_room}
                                                          : std::array{rare_room, room - rare_room};
  std::array<std::size_t, 2> credit{};
  std::vector<Example> kept;
  for (Example example : older) {
    const std::size_t kind = example.suspect ? 1 : 0;
    credit[kind] += quota[kind];
    if (credit[kind] < all[kind]) continue;
    credit[kind] -= all[kind];
    example.weight *= static_cast<float>(all[kind]) / static_cast<float>(quota[kind]);
    kept.push_back(example);
  }
  kept.insert(kept.end(), newest.begin(), newest.end());
  return kept;
}

std::vector<std::uint32_t> ungraded_places(const Pool& pool, std::span<const Example> examples) {
  std::vector<bool> graded(pool.size());
  for (const Example& example : examples) graded[example.place] = true;
  std::vector<std::uint32_t> places;
  for (std::uint32_t place = 0; place < pool.size(); ++place) {
    if (!graded[place]) places.push_back(place);
  }
  return places;
}

}  // namespace saccade
