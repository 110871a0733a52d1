#pragma once

#include "app/report/page.h"
#include "workflow/screen.h"

namespace saccade {

/// Where the page looks for the picture of the photograph with this number, relative to itself.
[[nodiscard]] std::string report_picture(std::size_t number);

/// What summary.html says at the top of any report, with the performance against grades that came along.
[[nodiscard]] Json summary_values(const ScreeningRun& run, bool drawn);

/// report.html. The exams are data that the page shows a screenful at a time, so that it opens at once
/// however many there are.
[[nodiscard]] std::string report_page(const ScreeningRun& run, bool drawn);

}  // namespace saccade
