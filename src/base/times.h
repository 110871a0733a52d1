#pragma once

#include <ctime>
#include <optional>
#include <string>
#include <string_view>

namespace saccade {

// Dates and times as people and spreadsheets write them.

/// The number that a spreadsheet holds for 1 January 1970.
constexpr double kSpreadsheetDaysTo1970 = 25'569;

/// Which number comes first in "01/02/2026".
enum class DateOrder { day_first, month_first };

struct Instant {
  double seconds;  ///< Since 1970; on its own clock unless it is zoned.
  double span;     ///< A date alone stands for a whole day.
  bool zoned;
};

[[nodiscard]] std::optional<Instant> parse_instant(std::string_view text, DateOrder order);

/// "2026-01-31", also from DICOM's "20260131". Nothing if it is no date, or if it matters which number comes
/// first.
[[nodiscard]] std::optional<std::string> plain_date(std::string_view text,
                                                    std::optional<DateOrder> order = {});
/// The same of a time, on this machine's clock.
[[nodiscard]] std::string local_date(std::time_t time);

/// Whether the first is earlier, however their dates are ordered and whatever zone was left unsaid.
[[nodiscard]] bool certainly_earlier(std::string_view one, std::string_view other);

/// Seconds from "83.5", "1:23.5" or "0:01:23.5".
[[nodiscard]] std::optional<double> parse_duration(std::string_view text, bool decimal_comma);

}  // namespace saccade
