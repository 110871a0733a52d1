#include "learn/learners/condense.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

#include "base/random.h"
#include "learn/kernels/distances.h"

namespace saccade {
namespace {

/// One round of Lloyd's algorithm. Centres that attract no example are dropped.
Prototypes recentre(const Rows& centres, const Rows& examples, std::span<const float> targets) {
  const PointSet points(centres);
  std::vector<Neighbour> nearest(examples.size());
  tbb::parallel_for(std::size_t{0}, examples.size(), [&](std::size_t i) {
    points.find_nearest(examples[i], {&nearest[i], 1});
  });

  Rows sums(examples.width(), centres.size());
  std::vector<float> target_sums(centres.size()), counts(centres.size());
  for (std::size_t i = 0; i < examples.size(); ++i) {
    const std::size_t owner = nearest[i].index;
    for (std::size_t j = 0; j < examples.width(); ++j) sums[owner][j] += examples[i][j];
    target_sums[owner] += targets[i];
    counts[owner] += 1;
  }
  Prototypes moved{Rows(examples.width()), {}};
  for (std::size_t c = 0; c < centres.size(); ++c) {
    if (counts[c] == 0) continue;
    for (float& value : sums[c]) value /= counts[c];
    moved.centres.append(sums[c]);
    moved.targets.push_back(target_sums[c] / counts[c]);
  }
  return moved;
}

}  // namespace

Prototypes condense(const Rows& examples, std::span<const float> targets, CondenseOptions options) {
  std::vector<std::size_t> order(examples.size());
  std::iota(order.begin(), order.end(), 0);
  Random(options.seed).shuffle(order);
  order.resize(std::min(order.size(), options.prototypes));

  Prototypes prototypes{Rows(examples.width()), {}};
  for (const std::size_t i : order) {
    prototypes.centres.append(examples[i]);
    prototypes.targets.push_back(targets[i]);
  }
  for (int round = 0; round < options.rounds; ++round) {
    prototypes = recentre(prototypes.centres, examples, targets);
  }
  return prototypes;
}

}  // namespace saccade
