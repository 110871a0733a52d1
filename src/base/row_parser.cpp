#include "base/row_parser.h"

#include <algorithm>
#include <utility>

#include "base/csv_writer.h"
#include "base/text.h"

namespace saccade {

CsvRow* RowParser::feed(std::string_view text, std::size_t line) {
  if (open_bytes_ == 0) {
    if (text.find_first_not_of(" \n") == std::string_view::npos) return nullptr;
    row_.line = line;
    row_.cells.clear();
  }
  open_bytes_ += text.size();
  for (bool more = true; more;) {
    if (const std::size_t first = text.find_first_not_of(' '); !quoted_ && text[first] == '"') {
      quoted_.emplace();
      text.remove_prefix(first + 1);
    }
    more = quoted_ ? read_quoted(text) : read_plain(text);
  }
  if (quoted_) return nullptr;
  open_bytes_ = 0;
  return std::ranges::all_of(row_.cells, &std::string::empty) ? nullptr : &row_;
}

bool RowParser::read_plain(std::string_view& text) {
  const std::size_t end = std::min(text.find(separator_), text.size() - 1);
  return end_cell(text.substr(0, end), text, end);
}

bool RowParser::read_quoted(std::string_view& text) {
  for (std::size_t quote = 0; (quote = text.find('"')) != std::string_view::npos;) {
    quoted_->append(text.substr(0, quote));
    text.remove_prefix(quote + 1);
    if (const std::size_t next = text.find_first_not_of(' '); text[next] == separator_ || text[next] == '\n')
      return end_cell(std::exchange(quoted_, std::nullopt).value(), text, next);
    quoted_->push_back('"');
    if (text.front() == '"') text.remove_prefix(1);
  }
  quoted_->append(text);
  return false;
}

bool RowParser::end_cell(std::string_view cell, std::string_view& text, std::size_t end) {
  row_.cells.emplace_back(without_formula_guard(trimmed(cell)));
  text.remove_prefix(end + 1);
  return !text.empty();
}

}  // namespace saccade
