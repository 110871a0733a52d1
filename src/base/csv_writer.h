#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace saccade {

/// One line of CSV, with its line ending. Text that a spreadsheet would run as a formula (it starts with
/// =, +, - or @ and is no number) gets an apostrophe before it.
[[nodiscard]] std::string csv_line(const std::vector<std::string>& cells);

/// One cell of such a line.
void append_csv_cell(std::string_view cell, std::string& line);

/// A header, and the rows under it.
using Cells = std::vector<std::vector<std::string>>;

[[nodiscard]] std::string csv_text(const Cells& rows);

/// With a byte-order mark if it is not all ASCII, since Excel would take it for Windows-1252.
[[nodiscard]] std::string marked_for_excel(std::string text);

/// Takes that apostrophe off again, so that ids survive a round trip.
[[nodiscard]] std::string_view without_formula_guard(std::string_view cell);

}  // namespace saccade
