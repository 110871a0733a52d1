#pragma once

#include "study/audit/arrivals.h"
#include "study/audit/audit.h"
#include "study/grading/double_grading.h"

namespace saccade {

/// How learning goes.
struct StudyStatus {
  Settings settings;  ///< With the defaults resolved, once there are cases.
  std::optional<Profile> profile;
  CaseTable::Counts cases{};
  std::size_t graded = 0;       ///< Cases with a grade.
  std::size_t log_entries = 0;  ///< That were not taken back.
  std::size_t open = 0;         ///< Cases that `next` could still ask for.
  std::size_t least_grades = 0;
  bool starts_blank = false;  ///< There are cases, and no shipped model to start from.
  std::vector<ModelRecord> models;
  std::optional<Pin> pin;
  std::string fault;  ///< Why the latest model is out of date, if it is.
  std::string finding;
  std::string encoder;

  /// Requires that there is a model.
  [[nodiscard]] const ModelRecord& in_use() const {
    return models.at((pin ? pin->model : models.back().number) - 1);
  }
};

[[nodiscard]] StudyStatus status_of(Store& store);

/// All that there is to say of a study: how learning goes, and apart from that, what is shown.
struct Overview {
  StudyStatus status;
  Audit audit;
  DoubleGrading double_grading;
  std::optional<Newcomers> newcomers;
};

[[nodiscard]] Overview overview_of(Store& store);

}  // namespace saccade
