#pragma once

#include "learn/model/model.h"
#include "learn/model/pool.h"

namespace saccade {

/// The settings that stay put, so that one grade cannot reshape the model. They are chosen again when the
/// pool or the grades have doubled.
struct Tuning {
  Preparation preparation;
  std::size_t cases = 0;  ///< The size of the pool when `preparation` was chosen.
  Weights learner;
  std::size_t grades = 0;  ///< The number of examples when `learner` was chosen.
  Memory memory;           ///< Of the last fit with these settings.

  static Tuning parse(std::string_view bytes);
  [[nodiscard]] std::string serialise() const;
};

/// Fits one learner to examples from one pool.
struct Trainer {
  const Task& task;
  const Method& method;  ///< Resolved.
  const Pool& pool;      ///< Prepared by `tuning`.
  Tuning& tuning;
  const Learner& learner = learner_named(method.learner);

  /// Chooses the learner's settings if it is time to.
  void retune(std::span<const Example> examples) const;

  /// Requires retune(), and from one to learner.most_examples examples.
  [[nodiscard]] Fit fit(std::span<const Example> examples, HoldOut hold_out = HoldOut::no) const;

  /// The same, and an incremental learner will resume from this fit.
  Fit advance(std::span<const Example> examples, HoldOut hold_out = HoldOut::no) const;

  [[nodiscard]] Training training(std::span<const Example> examples) const;
};

}  // namespace saccade
