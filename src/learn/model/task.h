#pragma once

#include <functional>
#include "cases/profile.h"
#include "cases/severity.h"
#include "learn/learners/learner.h"
#include "learn/model/preparation.h"
#include "learn/model/starting_model.h"

namespace saccade {

/// Takes off the features what a site's equipment adds to them. It is learned from a pool, with no grades.
/// This one changes nothing.
class Correction {
 public:
  virtual ~Correction() = default;
  [[nodiscard]] virtual Weights calibrate(const Rows& /*pool*/,
                                          std::span<const std::uint64_t> /*groups*/) const {
    return {};
  }
  [[nodiscard]] virtual Rows apply(Rows rows, const Weights& /*calibration*/) const { return rows; }
  /// Without the columns that serve only the correction.
  [[nodiscard]] virtual Rows for_learner(Rows rows, const Weights& /*calibration*/) const { return rows; }
  /// How many faults of the equipment it knows.
  [[nodiscard]] virtual std::size_t faults(const Weights& /*calibration*/) const { return 0; }
};

/// What is to be learned, and what is known before the first grade.
struct Task {
  Profile profile;
  Question question;
  std::shared_ptr<const Correction> correction = std::make_shared<Correction>();
  std::optional<StartingModel> start;  ///< The shipped model, if the extractor has one.
  std::vector<float> prior_sd;         ///< With a start: see Training.
  /// Of a corrected row, if the extractor grades its cases. It may give nothing for a row that shows nothing.
  std::function<std::optional<Severity>(std::span<const float> row, bool heed_flags)> assess;

  /// All that is learned from a pool without its grades. `groups` has each row's patient or video.
  [[nodiscard]] Preparation choose_preparation(Rows pool, std::span<const std::uint64_t> groups,
                                               ScalingKind kind) const;
  [[nodiscard]] Prepared prepare(Rows features, const Preparation& preparation) const;
};

/// Knows the extractors. Studies and model files keep only their names and columns.
class Catalogue {
 public:
  virtual ~Catalogue() = default;
  /// With no start, so that it serves for the features of any version.
  [[nodiscard]] virtual Task task_of(std::string extractor, std::vector<std::string> columns = {},
                                     std::string_view line = "") const = 0;
  /// With the shipped model, if there is one. Throws Error if it is for another version's features.
  [[nodiscard]] virtual Task with_start(Task task) const = 0;

  [[nodiscard]] Task task_for(const Profile& profile, std::string_view line) const {
    return with_start(task_of(profile.extractor, profile.columns, line));
  }
};

/// How a site learns. An empty name stands for the default, which depends on the task.
struct Method {
  std::string learner;
  std::string strategy;
  ScalingKind scaling = ScalingKind::robust;
  double sensitivity = 0.9;  ///< The share of diseased cases that the threshold is to refer.
  std::uint64_t seed = 0;
  SvmChoices svm;

  /// With the defaults filled in.
  [[nodiscard]] Method resolved(const Task& task) const;
  bool operator==(const Method&) const = default;
};

}  // namespace saccade
