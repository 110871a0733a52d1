#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "learn/kernels/distances.h"

namespace saccade {

/// The paper's R.
constexpr std::size_t kCommittee = 3;
/// For each member, how many copies of each example it has. They add up to the number of examples.
using Bootstraps = std::array<std::vector<std::uint32_t>, kCommittee>;
using CommitteeVotes = std::array<double, kCommittee>;

/// kNN with k = sqrt(N) for every case of a fixed pool, as examples arrive. Each case keeps its nearest
/// examples in order, so that a new one costs one distance a case, and a bootstrap is a walk down the lists.
/// The votes are those of Knn on the same examples in the same order.
class NeighbourLists {
 public:
  /// `pool` must outlive this.
  explicit NeighbourLists(const Rows& pool);

  /// Makes a case of the pool an example. Its own vote is then no longer kept up.
  void learn(std::uint32_t place, bool suspect);

  /// For each of these cases, the share of its k nearest examples that are suspect. Requires an example.
  [[nodiscard]] std::vector<double> votes(std::span<const std::uint32_t> places);

  /// The same for each of a committee of bootstraps.
  [[nodiscard]] std::vector<CommitteeVotes> votes(std::span<const std::uint32_t> places,
                                                  const Bootstraps& bootstraps);

 private:
  void insert(std::uint32_t place, Neighbour neighbour);
  void widen_votes();
  void search(std::uint32_t place, std::size_t depth);
  void fill_short_lists(std::span<const std::uint32_t> places);

  const Rows& pool_;
  PointSet pool_points_;
  PointSet examples_;
  std::vector<std::uint8_t> labels_;
  std::size_t k_ = 0;
  std::size_t depth_ = 0;  ///< How long lists are kept: enough for nearly every bootstrap.
  bool searched_ = false;  ///< Until a vote is wanted, examples are only collected.

  // By case. A list holds every example nearer than its reach; a reach under zero means no list.
  std::vector<std::vector<Neighbour>> lists_;
  std::vector<float> reach_;
  std::vector<std::uint32_t> suspects_;  ///< Among the first k of the list.
  std::vector<float> distances_;
};

}  // namespace saccade
