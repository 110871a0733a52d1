#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace saccade {

/// ASCII letters only, which is all that keywords and extensions hold.
[[nodiscard]] std::string lower_case(std::string_view text);

/// Without the white space around it, no-break spaces and DICOM's padding included.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// A keyword as people type it: "No_DR " and "no-dr" both give "no dr".
[[nodiscard]] std::string keyword(std::string_view text);

/// Whether a keyword is empty, or one of the ways in which programs write that a value is missing.
[[nodiscard]] bool is_missing(std::string_view word);

/// A finite number with a decimal point or, if `decimal_comma`, a decimal comma.
[[nodiscard]] std::optional<double> parse_number(std::string_view text, bool decimal_comma = false);

/// The time now, in UTC: "2026-01-31T09:30:00Z".
[[nodiscard]] std::string timestamp();

/// "1 exam", "2 exams".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

}  // namespace saccade
