// Uncertainty sampling, equation 1 of Sánchez et al. (2010): ask where the posterior's entropy is highest.

#include "learn/query/strategy.h"

namespace saccade {
namespace {

std::vector<std::uint32_t> choose_uncertainty(const Situation& situation, std::size_t count) {
  if (situation.examples.size() < kRandomStart) return kRandomStrategy.choose(situation, count);
  const std::vector<double> posteriors = situation.opinion.posteriors(situation.examples, situation.open);
  std::vector<float> utility(posteriors.size());
  // With two classes, p (1 - p) ranks cases exactly as the entropy does.
  for (std::size_t i = 0; i < utility.size(); ++i)
    utility[i] = static_cast<float>(posteriors[i] * (1 - posteriors[i]));
  return most_useful(situation, utility, count);
}

}  // namespace

const Strategy kUncertaintyStrategy{"uncertainty", choose_uncertainty};

}  // namespace saccade
