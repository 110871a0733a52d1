#pragma once

#include <optional>

#include "core/learn/learner.h"
#include "core/learn/preparation.h"
#include "core/model/starting_model.h"
#include "core/table/feature_table.h"

namespace saccade {

/// What is to be learned, and what is known before the first grade.
struct Task {
  Extractor extractor;
  ReferralLine line = ReferralLine::any;
  std::optional<StartingModel> start;  ///< Fundus exams have one; tables and videos do not.
  std::vector<float> freedom;          ///< With a start: see Training.
  std::vector<MarkColumns> marks;      ///< Where the rows list marks in which dust can be found.

  /// The column that says how well an exam's photographs can be graded, if there is one.
  [[nodiscard]] std::optional<std::size_t> quality_column() const;
  /// The column with the logit of hard exudates near the fovea, likewise.
  [[nodiscard]] std::optional<std::size_t> macula_column() const;

  /// All that is learned from a pool without its grades.
  [[nodiscard]] Preparation choose_preparation(Rows pool, ScalingKind kind) const;
  [[nodiscard]] Prepared prepare(Rows features, const Preparation& preparation) const;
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
