#include "learn/query/opinion.h"

namespace saccade {

std::vector<double> Opinion::posteriors(std::span<const Example> examples,
                                        std::span<const std::uint32_t> places) {
  if (NeighbourLists* lists = lists_for(examples)) return lists->votes(places);
  trainer_.retune(examples);
  return scores(trainer_.advance(thinned(examples, trainer_.learner.most_examples)), places);
}

std::vector<CommitteeVotes> Opinion::posteriors(std::span<const Example> examples,
                                                std::span<const std::uint32_t> places,
                                                const Bootstraps& bootstraps) {
  if (NeighbourLists* lists = lists_for(examples)) return lists->votes(places, bootstraps);
  trainer_.retune(examples);
  std::vector<CommitteeVotes> votes(places.size());
  for (std::size_t r = 0; r < kCommittee; ++r) {
    std::vector<Example> drawn(examples.begin(), examples.end());
    for (std::size_t i = 0; i < drawn.size(); ++i) drawn[i].weight *= static_cast<float>(bootstraps[r][i]);
    std::erase_if(drawn, [](const Example& example) { return example.weight == 0; });
    const std::vector<double> member =
        scores(trainer_.fit(thinned(drawn, trainer_.learner.most_examples)), places);
    for (std::size_t i = 0; i < votes.size(); ++i) votes[i][r] = member[i];
  }
  return votes;
}

NeighbourLists* Opinion::lists_for(std::span<const Example> examples) {
  if (&trainer_.learner != &kKnnLearner) return nullptr;
  if (!lists_) lists_.emplace(trainer_.pool.cases.rows.whole());
  for (; listed_ < examples.size(); ++listed_)
    lists_->learn(examples[listed_].place, examples[listed_].suspect);
  return &*lists_;
}

std::vector<double> Opinion::scores(const Fit& fit, std::span<const std::uint32_t> places) const {
  return score_all(*fit.classifier, trainer_.pool.cases.at(places));
}

}  // namespace saccade
