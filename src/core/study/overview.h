#pragma once

#include "core/study/arrivals.h"
#include "core/study/audit.h"
#include "core/study/double_grading.h"
#include "core/study/loop.h"

namespace saccade {

/// All that there is to say of a study: how learning goes, and apart from that, what is shown.
struct Overview {
  StudyStatus status;
  Audit audit;
  DoubleGrading double_grading;
  std::optional<Newcomers> newcomers;
};

[[nodiscard]] inline Overview overview_of(Study& study) {
  return {status_of(study), audit_of(study), double_grading_of(study), latest_arrivals(study)};
}

}  // namespace saccade
