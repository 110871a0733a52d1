#include <tbb/parallel_for.h>
#include <algorithm>
#include <numeric>

#include "learn/kernels/distances.h"
#include "learn/learners/odds.h"
#include "learn/query/strategy.h"

namespace saccade {

// The default strategy for pictures. Among an encoder's many features the outliers are mostly odd pictures,
// so it asks about the case that stands for most others: the one that brings a sample of the pool nearest to
// some grade (greedy facility location). Seven queries in ten are sought among the most uncertain cases, and
// the others anywhere, which finds kinds of disease that the model does not suspect.
namespace {

constexpr std::array kFreeTurns{false, false, true, false, false, true, false, false, true, false};
constexpr std::size_t kWitnesses = 600;  ///< The sample that stands for the pool.
constexpr std::size_t kFreeCandidates = 200;
constexpr std::size_t kMostRemembered = 1000;
/// Further queries of one batch come in the order of their uncertainty.
constexpr std::size_t kMostChosen = 200;
/// In log-odds. The rare class is still being mapped out, so it pays to ask on the normal side.
constexpr double kAim = -1;

class Coverage {
 public:
  Coverage(const Situation& situation, std::span<const std::uint32_t> witnesses)
      : rows_(situation.pool.cases.rows.whole()),
        witnesses_(rows_, witnesses),
        nearest_(witnesses.size(), 4 * situation.pool.usual_squared_distance()) {
    for (const Example& example :
         situation.examples.last(std::min(kMostRemembered, situation.examples.size())))
      cover(distances_from(example.place));
  }

  struct Candidate {
    std::uint32_t place;
    std::vector<float> distances;
  };

  [[nodiscard]] std::vector<Candidate> candidates(std::span<const std::uint32_t> places) const {
    std::vector<Candidate> made(places.size());
    tbb::parallel_for(std::size_t{0}, places.size(), [&](std::size_t i) {
      made[i] = {places[i], distances_from(places[i])};
    });
    return made;
  }

  std::uint32_t take_best(std::span<const Candidate> candidates) {
    std::vector<float> gains;
    for (const Candidate& one : candidates)
      gains.push_back(std::transform_reduce(nearest_.begin(), nearest_.end(), one.distances.begin(), 0.F,
                                            std::plus(),
                                            [](float now, float then) { return std::max(0.F, now - then); }));
    const Candidate& best = candidates[std::ranges::max_element(gains) - gains.begin()];
    cover(best.distances);
    return best.place;
  }

 private:
  [[nodiscard]] std::vector<float> distances_from(std::uint32_t place) const {
    std::vector<float> distances;
    witnesses_.measure(rows_[place], distances);
    return distances;
  }

  void cover(const std::vector<float>& distances) {
    std::ranges::transform(nearest_, distances, nearest_.begin(), std::ranges::min);
  }

  const Rows& rows_;
  PointSet witnesses_;
  std::vector<float> nearest_;  ///< From each witness to a query.
};

std::vector<std::uint32_t> by_uncertainty(const Situation& situation) {
  std::vector<float> utility;
  for (const double p : situation.opinion.posteriors(situation.examples, situation.open))
    utility.push_back(static_cast<float>(-std::abs(logit(p, 1e-12) - kAim)));
  return most_useful(situation, utility, utility.size());
}

std::vector<std::uint32_t> choose_typical(const Situation& situation, std::size_t count) {
  const std::vector<std::uint32_t> by_chance = kRandomStrategy.choose(situation, situation.open.size());
  const bool one_class = ClassCounts(situation.examples).rarer() == 0;
  const std::vector<std::uint32_t> ranked = one_class ? by_chance : by_uncertainty(situation);
  const auto first = [](std::span<const std::uint32_t> places, std::size_t most) {
    return places.first(std::min(most, places.size()));
  };
  Coverage coverage(situation, first(by_chance, kWitnesses));
  // Each round has other free candidates.
  std::vector<std::uint32_t> turned = by_chance;
  std::rotate(turned.begin(),
              turned.begin() + static_cast<std::ptrdiff_t>(20 * situation.examples.size() % turned.size()),
              turned.end());
  std::array lists{
      coverage.candidates(first(ranked, std::clamp<std::size_t>(2 * ranked.size() / 25, 100, 400))),
      coverage.candidates(first(turned, kFreeCandidates))};

  std::vector<std::uint32_t> chosen;
  while (chosen.size() < std::min(count, kMostChosen) && !lists[1].empty()) {
    const bool anywhere = one_class || lists[0].empty() ||
                          kFreeTurns[(situation.examples.size() + chosen.size()) % kFreeTurns.size()];
    chosen.push_back(coverage.take_best(lists[anywhere ? 1 : 0]));
    for (auto& list : lists)
      std::erase_if(list, [&](const Coverage::Candidate& one) { return one.place == chosen.back(); });
  }
  const std::vector<std::uint32_t> taken = chosen;
  for (const std::uint32_t place : ranked) {
    if (chosen.size() < count && std::ranges::count(taken, place) == 0) chosen.push_back(place);
  }
  return chosen;
}

}  // namespace

const Strategy kTypicalStrategy{"typical", choose_typical};

}  // namespace saccade
