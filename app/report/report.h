#pragma once

#include "app/report/page.h"
#include "app/report/run_record.h"
#include "imaging/analyse/exam.h"

namespace saccade {

/// Where the page looks for the picture of the photograph with this number, relative to itself.
[[nodiscard]] std::string report_picture(std::size_t number);

/// What summary.html says at the top of any report, with the performance against grades that came along.
[[nodiscard]] mustache::object summary_values(const RunRecord& run, std::span<const Exam> exams,
                                              std::span<const Verdict> verdicts);

/// report.html. The exams are data that the page shows a screenful at a time, so that it opens at once
/// however many there are. `verdicts` match `exams` one for one.
[[nodiscard]] std::string report_page(const RunRecord& run, std::span<const Exam> exams,
                                      std::span<const Verdict> verdicts);

}  // namespace saccade
