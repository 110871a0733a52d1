// Query by bagging, equation 2 of Sánchez et al. (2010): ask where bootstrapped classifiers disagree most.

#include <array>
#include <cmath>
#include <numeric>

#include "base/random.h"
#include "learn/query/strategy.h"

namespace saccade {
namespace {

double entropy(double p) { return p <= 0 || p >= 1 ? 0 : -p * std::log(p) - (1 - p) * std::log(1 - p); }

/// kNN's votes take few values, and logarithms would be most of the cost of a step.
class Memo {
 public:
  float disagreement_of(const CommitteeVotes& votes) {
    Entry& entry = entries_[static_cast<std::size_t>(1009 * votes[0] + 7919 * votes[1] + 104729 * votes[2]) %
                            entries_.size()];
    if (entry.votes != votes) entry = {votes, static_cast<float>(disagreement(votes))};
    return entry.disagreement;
  }

 private:
  struct Entry {
    CommitteeVotes votes{};
    float disagreement = 0;
  };
  std::array<Entry, 1024> entries_;
};

std::vector<std::uint32_t> choose_bagging(const Situation& situation, std::size_t count) {
  const std::size_t examples = situation.examples.size();
  if (examples < kRandomStart) return kRandomStrategy.choose(situation, count);
  Random random(situation.seed, examples);
  Bootstraps bootstraps;
  for (std::vector<std::uint32_t>& copies : bootstraps) {
    copies.resize(examples);
    for (std::size_t draw = 0; draw < examples; ++draw) ++copies[random.below(examples)];
  }
  Memo memo;
  std::vector<float> utility;
  utility.reserve(situation.open.size());
  for (const CommitteeVotes& votes :
       situation.opinion.posteriors(situation.examples, situation.open, bootstraps))
    utility.push_back(memo.disagreement_of(votes));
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

const Strategy kBaggingStrategy{"bagging", choose_bagging};

}  // namespace saccade
