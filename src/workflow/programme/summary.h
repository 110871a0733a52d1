#pragma once

#include "base/csv_writer.h"
#include "study/store/store.h"

namespace saccade {

/// An urgent exam is overdue once it has waited this long for a physician.
constexpr int kUrgentHours = 24;

/// One row for all exams of the period, and one for each site, camera, day and grader. Its first columns are
/// `by` and `name`.
[[nodiscard]] Cells programme_summary(Store& store, const Period& period);

}  // namespace saccade
