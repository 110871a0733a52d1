// The default strategy. Most queries come from a shortlist of the most uncertain cases, each as far as it can
// be from what was asked before. The others are random, which finds kinds of disease that the model does not
// suspect and anchors the threshold. Until a table has shown both classes, the shortlist is of its outliers,
// where a rare class tends to lie.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_set>

#include "learn/kernels/distances.h"
#include "learn/learners/odds.h"
#include "learn/query/strategy.h"

namespace saccade {
namespace {

/// Which of every ten queries are random.
constexpr std::array kRandomTurns{false, false, true, false, false, true, false, false, true, false};
constexpr std::size_t kRemembered = 1000;  ///< Distance is measured to this many earlier queries.

/// Cases nearer than a thirtieth of the usual distance are as good as one. This is its square.
constexpr float kTwins = 1e-3F;

/// With no shipped model, the rare class is still being mapped out, so it pays to ask on the normal side.
constexpr double kAimWithoutStart = -1;

std::vector<float> utility_in(const Situation& situation) {
  const Prepared& cases = situation.pool.cases;
  std::vector<float> utility;
  const bool one_class = ClassCounts(situation.examples).rarer() == 0;
  if (one_class && cases.start.empty()) {
    std::vector<float> room;
    for (const std::uint32_t place : situation.open) {
      const std::span<const float> row = cases.rows.row(place, room);
      utility.push_back(dot(row, row));
    }
  } else if (one_class) {
    for (const std::uint32_t place : situation.open) utility.push_back(-std::abs(cases.start[place]));
  } else {
    const double aim = cases.start.empty() ? kAimWithoutStart : 0;
    for (const double p : situation.opinion.posteriors(situation.examples, situation.open))
      utility.push_back(static_cast<float>(-std::abs(logit(p, 1e-12) - aim)));
  }
  return utility;
}

class Batch {
 public:
  Batch(const Situation& situation, std::size_t count)
      : rows_(situation.pool.cases.rows),
        shortlist_size_(std::clamp<std::size_t>(situation.open.size() / 25, 50, 200)),
        by_utility_(most_useful(situation, utility_in(situation), situation.open.size())),
        by_chance_(kRandomStrategy.choose(situation, situation.open.size())),
        twin_distance_(kTwins * situation.pool.usual_squared_distance()),
        earlier_(Rows(rows_.width())) {
    chosen.reserve(count);
    for (const Example& example : situation.examples.last(std::min(kRemembered, situation.examples.size())))
      earlier_.append(rows_.row(example.place, room_));
  }

  bool take_random() {
    while (next_by_chance_ < by_chance_.size()) {
      const std::uint32_t place = by_chance_[next_by_chance_++];
      if (taken_.contains(place) || distance_to_earlier(place) <= twin_distance_) continue;
      take(place);
      return true;
    }
    return false;
  }

  bool take_farthest() {
    while (shortlist_.size() < shortlist_size_ && next_by_utility_ < by_utility_.size()) {
      const std::uint32_t place = by_utility_[next_by_utility_++];
      if (const float distance = distance_to_earlier(place);
          distance > twin_distance_ && !taken_.contains(place))
        shortlist_.push_back({distance, place});
    }
    if (shortlist_.empty()) return false;
    take(std::ranges::max(shortlist_, {}, &Neighbour::squared_distance).index);
    return true;
  }

  /// Twins of earlier queries teach least, so they wait until nothing else is left.
  void fill_with_twins(std::size_t count) {
    for (const std::uint32_t place : by_utility_) {
      if (chosen.size() < count && !taken_.contains(place)) chosen.push_back(place);
    }
  }

  std::vector<std::uint32_t> chosen;

 private:
  [[nodiscard]] float distance_to_earlier(std::uint32_t place) {
    std::array<Neighbour, 1> nearest{{{INFINITY, 0}}};
    if (earlier_.size() > 0) earlier_.find_nearest(rows_.row(place, room_), nearest);
    return nearest[0].squared_distance;
  }

  void take(std::uint32_t place) {
    chosen.push_back(place);
    taken_.insert(place);
    if (chosen.size() <= kRemembered) earlier_.append(rows_.row(place, room_));
    for (Neighbour& listed : shortlist_) {
      listed.squared_distance =
          std::min(listed.squared_distance, rows_.squared_distance_between(listed.index, place));
    }
    std::erase_if(shortlist_,
                  [&](const Neighbour& listed) { return listed.squared_distance <= twin_distance_; });
  }

  const CompactRows& rows_;
  std::vector<float> room_;
  std::size_t shortlist_size_;
  std::vector<std::uint32_t> by_utility_;
  std::vector<std::uint32_t> by_chance_;
  float twin_distance_;
  std::size_t next_by_utility_ = 0;
  std::size_t next_by_chance_ = 0;
  PointSet earlier_;
  std::vector<Neighbour> shortlist_;  ///< Each with its distance to the nearest earlier query.
  std::unordered_set<std::uint32_t> taken_;
};

std::vector<std::uint32_t> choose_varied(const Situation& situation, std::size_t count) {
  Batch batch(situation, count);
  for (std::size_t turn = situation.examples.size(); batch.chosen.size() < count; ++turn) {
    const bool taken =
        (kRandomTurns[turn % kRandomTurns.size()] && batch.take_random()) || batch.take_farthest();
    if (!taken) batch.fill_with_twins(count);
  }
  return batch.chosen;
}

}  // namespace

const Strategy kVariedStrategy{"varied", choose_varied};

}  // namespace saccade
