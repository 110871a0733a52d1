#include "core/query/opinion.h"

namespace saccade {

std::vector<double> Opinion::posteriors(std::span<const Example> examples,
                                        std::span<const std::uint32_t> places,
                                        std::span<const std::uint32_t> copies) {
  if (&trainer_.learner == &kKnnLearner) {
    if (!lists_) lists_.emplace(trainer_.pool.cases.rows);
    for (; listed_ < examples.size(); ++listed_)
      lists_->learn(examples[listed_].place, examples[listed_].suspect);
    return copies.empty() ? lists_->votes(places) : lists_->votes(places, copies);
  }
  trainer_.retune(examples);
  std::vector<Example> drawn(examples.begin(), examples.end());
  for (std::size_t i = 0; i < copies.size(); ++i) drawn[i].weight *= static_cast<float>(copies[i]);
  std::erase_if(drawn, [](const Example& example) { return example.weight == 0; });
  const Fit fit = trainer_.fit(thinned(drawn, trainer_.learner.most_examples));
  return score_all(*fit.classifier, trainer_.pool.cases.at(places));
}

}  // namespace saccade
