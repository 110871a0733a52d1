#pragma once

#include "base/random.h"
#include "cases/case.h"
#include "learn/model/pool.h"

namespace saccade {

/// Cases whose truth is known, with their features as they came.
struct Labelled {
  Rows features;
  std::vector<bool> suspect;
  std::vector<bool> gradable;
  std::vector<std::size_t> groups;  ///< Numbered from 0.
  std::vector<FramePlace> frames;   ///< Empty unless the cases are frames.

  /// Leaves out cases with no features, or with no grade that decides the line. Those graded ungradable are
  /// suspect, as in the paper.
  static Labelled from(std::span<const Case> cases, const Task& task);

  [[nodiscard]] std::size_t size() const { return suspect.size(); }
  [[nodiscard]] std::size_t suspects() const;
  [[nodiscard]] Labelled at(std::span<const std::uint32_t> places) const;
  [[nodiscard]] Pool as_pool(const Task& task, const Preparation& preparation, std::uint64_t seed) const;
};

/// Deals the groups into folds, in random order, so that each gets its share of the groups with disease.
/// Returns each case's fold.
[[nodiscard]] std::vector<std::size_t> deal_folds(const Labelled& cases, std::size_t folds, Random& random);

struct Split {
  Labelled pool;
  Labelled test;
};

/// The fold is the test, and all others the pool.
[[nodiscard]] Split split_off(const Labelled& cases, std::span<const std::size_t> folds, std::size_t fold);

/// Drops random cases of whichever class is too common, though never the last.
[[nodiscard]] Labelled thinned_to(const Labelled& cases, double prevalence, Random& random);

}  // namespace saccade
