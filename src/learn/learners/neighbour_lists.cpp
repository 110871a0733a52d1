#include "learn/learners/neighbour_lists.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <bit>

#include "learn/learners/knn.h"

namespace saccade {
namespace {

constexpr float kNoList = -1;

/// One lane for each member of the committee, so that one walk serves them all.
using Lanes = std::int16_t __attribute__((vector_size(8)));

struct Ballot {
  Lanes copies{};
  Lanes suspect{};
};

std::vector<Ballot> ballots_of(const Bootstraps& bootstraps, std::span<const std::uint8_t> labels,
                               std::size_t k) {
  std::vector<Ballot> ballots(labels.size());
  for (std::size_t r = 0; r < kCommittee; ++r) {
    for (std::size_t i = 0; i < ballots.size(); ++i) {
      ballots[i].copies[r] = static_cast<std::int16_t>(std::min<std::size_t>(bootstraps[r][i], k));
      ballots[i].suspect[r] = static_cast<std::int16_t>(ballots[i].copies[r] * labels[i]);
    }
  }
  return ballots;
}

}  // namespace

NeighbourLists::NeighbourLists(const Rows& pool)
    : pool_(pool),
      pool_points_(pool),
      examples_(Rows(pool.width())),
      lists_(pool.size()),
      reach_(pool.size(), kNoList),
      suspects_(pool.size()) {}

void NeighbourLists::learn(std::uint32_t place, bool suspect) {
  const auto index = static_cast<std::uint32_t>(labels_.size());
  examples_.append(pool_[place]);
  labels_.push_back(suspect ? 1 : 0);
  reach_[place] = kNoList;
  if (searched_) {
    pool_points_.measure(pool_[place], distances_);
    for (std::uint32_t i = 0; i < reach_.size(); ++i) {
      if (distances_[i] < reach_[i]) insert(i, {distances_[i], index});
    }
  }
  if (root_k(labels_.size()) > k_) widen_votes();
}

void NeighbourLists::insert(std::uint32_t place, Neighbour neighbour) {
  std::vector<Neighbour>& list = lists_[place];
  if (list.size() < depth_) list.push_back(list.back());
  std::size_t slot = list.size() - 1;
  for (; slot > 0 && list[slot - 1].squared_distance > neighbour.squared_distance; --slot)
    list[slot] = list[slot - 1];
  list[slot] = neighbour;
  if (slot < k_) suspects_[place] += labels_[neighbour.index] - labels_[list[k_].index];
  reach_[place] = list.back().squared_distance;
}

void NeighbourLists::widen_votes() {
  ++k_;
  // The copies of the first n examples in a bootstrap number about n +- sqrt(n).
  depth_ = k_ + 3 * root_k(k_) + 4;
  for (std::size_t i = 0; searched_ && i < lists_.size(); ++i) {
    if (lists_[i].size() < k_) reach_[i] = kNoList;
    if (reach_[i] != kNoList) suspects_[i] += labels_[lists_[i][k_ - 1].index];
  }
}

void NeighbourLists::search(std::uint32_t place, std::size_t depth) {
  std::vector<Neighbour>& list = lists_[place];
  list.resize(std::min(depth, labels_.size()));
  examples_.find_nearest(pool_[place], list);
  reach_[place] = list.back().squared_distance;
  suspects_[place] = 0;
  for (std::size_t rank = 0; rank < k_; ++rank) suspects_[place] += labels_[list[rank].index];
}

void NeighbourLists::fill_short_lists(std::span<const std::uint32_t> places) {
  searched_ = true;
  std::vector<std::uint32_t> lacking;
  for (const std::uint32_t place : places) {
    if (reach_[place] == kNoList) lacking.push_back(place);
  }
  tbb::parallel_for(tbb::blocked_range<std::size_t>(0, lacking.size(), 512), [&](const auto& range) {
    for (std::size_t i = range.begin(); i < range.end(); ++i) search(lacking[i], depth_);
  });
}

std::vector<double> NeighbourLists::votes(std::span<const std::uint32_t> places) {
  fill_short_lists(places);
  std::vector<double> shares(places.size());
  const double each = 1 / static_cast<double>(k_);
  for (std::size_t i = 0; i < places.size(); ++i) shares[i] = suspects_[places[i]] * each;
  return shares;
}

std::vector<CommitteeVotes> NeighbourLists::votes(std::span<const std::uint32_t> places,
                                                  const Bootstraps& bootstraps) {
  fill_short_lists(places);
  const std::vector<Ballot> ballots = ballots_of(bootstraps, labels_, k_);
  Lanes k{};
  for (std::size_t r = 0; r < kCommittee; ++r) k[r] = static_cast<std::int16_t>(k_);
  std::vector<CommitteeVotes> shares(places.size());
  const double each = 1 / static_cast<double>(k_);
  for (std::size_t i = 0; i < places.size(); ++i) {
    Lanes wanted = k;
    Lanes suspects{};
    for (std::size_t rank = 0; std::bit_cast<std::uint64_t>(wanted) != 0;) {
      const std::vector<Neighbour>& list = lists_[places[i]];
      if (rank == list.size()) search(places[i], std::max(depth_, rank + k_ / 2 + 1));
      // Going on past the k-th copy adds nothing, and is cheaper than looking after every neighbour.
      for (const std::size_t last = std::min(list.size(), rank + (rank == 0 ? depth_ - 6 : 6)); rank < last;
           ++rank) {
        const Ballot& ballot = ballots[list[rank].index];
        suspects += ballot.suspect < wanted ? ballot.suspect : wanted;
        wanted -= ballot.copies < wanted ? ballot.copies : wanted;
      }
    }
    for (std::size_t r = 0; r < kCommittee; ++r) shares[i][r] = suspects[r] * each;
  }
  return shares;
}

}  // namespace saccade
