#pragma once

#include <array>
#include <string_view>

#include "learn/learners/scaling.h"

namespace saccade {

enum class ScalingKind { robust, standard, none };
constexpr std::array<std::string_view, 3> kScalingNames{"robust", "standard", "none"};
constexpr std::string_view name_of(ScalingKind kind) { return kScalingNames[static_cast<std::size_t>(kind)]; }

/// From features to the rows that a learner sees. The robust kind is asinh((x - median) / spread), which
/// tames long tails, and then standardising. A missing value becomes the column's centre.
struct Preparation {
  /// How the names of the calibration's weights start in a model file.
  static constexpr const char* kCalibration = "dust.";

  Scaling first;
  bool compressed = false;
  Scaling second;
  Weights calibration;  ///< Of the task's Correction, which comes first: see Task::prepare.

  static Preparation choose(const Rows& pool, ScalingKind kind);
  static Preparation choose(const SparseRows& pool, ScalingKind kind);
  static Preparation load(const Weights& weights);
  void save(Weights& weights) const;

  [[nodiscard]] Rows apply(Rows rows) const;
  [[nodiscard]] SparseRows apply(SparseRows rows) const;
};

}  // namespace saccade
