#include "base/csv_writer.h"

#include <algorithm>
#include "base/text.h"

namespace saccade {
namespace {

/// Apostrophes are skipped, so that text which looks guarded already is guarded once more.
bool needs_guard(std::string_view cell) {
  const std::size_t first = cell.find_first_not_of("' \t\r\n");
  return first != std::string_view::npos &&
         std::string_view("=+-@").find(cell[first]) != std::string_view::npos &&
         !parse_number(cell.substr(first));
}

}  // namespace

void append_csv_cell(std::string_view cell, std::string& line) {
  // Semicolons and tabs are quoted too, since a spreadsheet may take them for separators.
  const bool quoted = std::ranges::any_of(
      cell, [](char c) { return c == ',' || c == ';' || c == '\t' || c == '"' || c == '\r' || c == '\n'; });
  if (quoted) line += '"';
  if (needs_guard(cell)) line += '\'';
  if (!quoted) return void(line += cell);
  for (const char c : cell) line.append(c == '"' ? 2 : 1, c);
  line += '"';
}

std::string csv_line(const std::vector<std::string>& cells) {
  std::string line;
  line.reserve(16 * cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (i > 0) line += ',';
    append_csv_cell(cells[i], line);
  }
  line += '\n';
  return line;
}

std::string csv_text(const Cells& rows) {
  std::string text;
  for (const std::vector<std::string>& cells : rows) text += csv_line(cells);
  return text;
}

std::string marked_for_excel(std::string text) {
  if (std::ranges::any_of(text, [](unsigned char c) { return c >= 0x80; })) text.insert(0, "\xEF\xBB\xBF");
  return text;
}

std::string_view without_formula_guard(std::string_view cell) {
  return cell.starts_with('\'') && needs_guard(cell) ? cell.substr(1) : cell;
}

}  // namespace saccade
