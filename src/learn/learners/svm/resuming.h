#pragma once

#include "learn/learners/svm/settings.h"

// What the two SVM learners share: taking up where the last fit left off, and ending in a classifier.
namespace saccade {

/// The learner's memory, laid out by the present examples.
///
/// Calibration and the threshold need decisions on cases that the SVM had not seen. The first fit gets them
/// by cross-validation. After that, a case keeps the decision of the SVM that it arrived at, which costs
/// nothing.
struct Resumed {
  Memory memory;                     ///< With the labels as they were.
  std::vector<std::uint32_t> known;  ///< Examples that the last fit had.
  std::vector<std::uint32_t> fresh;  ///< The others.

  explicit Resumed(const Training& training);

  /// Cross-validates if this is the first fit.
  void hold_out_first(const Training& training, const SvmSettings& settings);

  /// `before` is the SVM as it stood before the fresh examples came.
  void hold_out_fresh(const Training& training, const IncrementalSvm& before);

  /// `svm` is solved, and holds the examples `members` in that order.
  [[nodiscard]] Fit finish(const Training& training, const SvmSettings& settings, const IncrementalSvm& svm,
                           std::span<const std::uint32_t> members, bool converged);
};

[[nodiscard]] std::shared_ptr<const Classifier> load_svm(const Weights& weights);

}  // namespace saccade
