#pragma once

#include "base/csv_reader.h"

namespace saccade {

/// Splits lines into cells, as RFC 4180 does. Beyond that, spaces may stand round a quoted cell, and a quote
/// that neither opens nor closes one is text.
class RowParser {
 public:
  explicit RowParser(char separator) : separator_(separator) {}

  /// `text` is one line, and ends in LF. Returns the row that it ends, if it ends one that is not empty, and
  /// else null. The row's room is used again by the next call.
  CsvRow* feed(std::string_view text, std::size_t line);

  /// Of a row that is still open, since a quoted cell has run past the end of its line.
  [[nodiscard]] std::size_t open_bytes() const { return open_bytes_; }
  [[nodiscard]] std::size_t open_line() const { return row_.line; }

 private:
  /// Each takes its part of a cell off `text`, and returns whether a separator followed.
  bool read_plain(std::string_view& text);
  bool read_quoted(std::string_view& text);
  bool end_cell(std::string_view cell, std::string_view& text, std::size_t end);

  char separator_;
  CsvRow row_;
  std::optional<std::string> quoted_;  ///< The quoted cell that is being read.
  std::size_t open_bytes_ = 0;
};

}  // namespace saccade
