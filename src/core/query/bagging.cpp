// Query by bagging, equation 2 of Sánchez et al. (2010): ask where bootstrapped classifiers disagree most.

#include <array>
#include <cmath>
#include <numeric>

#include "core/query/strategy.h"
#include "core/random.h"

namespace saccade {
namespace {

constexpr std::size_t kCommittee = 3;

double entropy(double p) { return p <= 0 || p >= 1 ? 0 : -p * std::log(p) - (1 - p) * std::log(1 - p); }

std::vector<std::uint32_t> choose(const Situation& situation, std::size_t count) {
  const std::size_t examples = situation.examples.size();
  if (examples < kRandomStart) return kRandomStrategy.choose(situation, count);
  Random random(situation.seed, examples);
  std::array<std::vector<double>, kCommittee> members;
  for (std::vector<double>& member : members) {
    std::vector<std::uint32_t> copies(examples);
    for (std::size_t draw = 0; draw < examples; ++draw) ++copies[random.below(examples)];
    member = situation.opinion.posteriors(situation.examples, situation.open, copies);
  }
  std::vector<float> utility(situation.open.size());
  for (std::size_t i = 0; i < utility.size(); ++i) {
    std::array<double, kCommittee> votes{};
    for (std::size_t r = 0; r < kCommittee; ++r) votes[r] = members[r][i];
    utility[i] = static_cast<float>(disagreement(votes));
  }
  return most_useful(situation, utility, count);
}

}  // namespace

double disagreement(std::span<const double> votes) {
  if (std::ranges::count(votes, votes.front()) == std::ssize(votes))
    return 0;  // exactly, so that ties are ties
  // The mean divergence is the entropy of the mean less the mean of the entropies.
  const auto size = static_cast<double>(votes.size());
  return entropy(std::reduce(votes.begin(), votes.end()) / size) -
         std::transform_reduce(votes.begin(), votes.end(), 0.0, std::plus(), entropy) / size;
}

const Strategy kBaggingStrategy{"bagging", choose};

}  // namespace saccade
