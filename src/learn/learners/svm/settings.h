#pragma once

#include "learn/learners/learner.h"
#include "learn/learners/svm/svm.h"

namespace saccade {

/// What stays put between the fits of either SVM learner.
struct SvmSettings {
  Kernel kernel;
  float cost = 1;
  std::array<float, 2> class_weights{1, 1};  ///< Normal, suspect.

  /// Those that were not given are a cost of 4 and a gamma of 0.5 / (the rows' total variance), unless a
  /// three-fold cross-validation clearly prefers one of five pairs round them. That takes ten groups
  /// of each class.
  static Weights choose(const Training& training);
  static SvmSettings load(const Weights& tuning);

  /// If the choice is `balanced`, weighs the two classes equally among these examples.
  void weigh_classes(const Training& training, std::span<const std::uint32_t> members);
  [[nodiscard]] float cost_of(bool suspect, float weight) const {
    return cost * class_weights[suspect ? 1 : 0] * weight;
  }

  /// An unsolved SVM of these examples, numbered in this order. `beta` is by example, or empty.
  [[nodiscard]] IncrementalSvm pose(const Training& training, std::span<const std::uint32_t> members,
                                    std::span<const float> beta = {}) const;

  /// Each example's decision by an SVM that saw neither it nor, if each class is in several groups, its
  /// group.
  [[nodiscard]] std::vector<float> cross_validate(const Training& training) const;
};

}  // namespace saccade
