#include "learn/query/strategy.h"

namespace saccade {
namespace {

/// All are equally useful, which leaves the choice to the seeded keys.
std::vector<std::uint32_t> choose_random(const Situation& situation, std::size_t count) {
  return most_useful(situation, std::vector<float>(situation.open.size()), count);
}

}  // namespace

const Strategy kRandomStrategy{"random", choose_random};

}  // namespace saccade
