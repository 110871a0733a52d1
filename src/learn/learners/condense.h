#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/rows.h"

namespace saccade {

struct CondenseOptions {
  std::size_t prototypes = 1000;  ///< At most this many come back.
  int rounds = 8;                 ///< Rounds of Lloyd's algorithm.
  std::uint64_t seed = 0;
};

struct Prototypes {
  Rows centres;
  std::vector<float> targets;  ///< The mean target of the examples that each centre stands for.
};

/// Replaces many examples by a few k-means centres, so that kNN is quick and its model small.
[[nodiscard]] Prototypes condense(const Rows& examples, std::span<const float> targets,
                                  CondenseOptions options);

}  // namespace saccade
