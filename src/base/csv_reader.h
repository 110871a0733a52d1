#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace saccade {

struct CsvRow {
  std::size_t line = 0;  ///< Where it starts in the file, from 1.
  std::vector<std::string> cells;

  /// The cell, or "" if the row is shorter or there is no such column.
  [[nodiscard]] const std::string& operator[](std::optional<std::size_t> column) const;
};

/// Whether a column of this name, as a keyword, holds ids.
[[nodiscard]] bool names_ids(std::string_view name);

/// A table as a spreadsheet or a person saves it: UTF-8 with or without a byte-order mark, or Windows-1252;
/// commas, semicolons, tabs or bars; any line ending; titles above the header; empty rows; spaces around
/// cells. Or the one sheet of an .xlsx workbook that has the header.
class CsvReader {
 public:
  static constexpr std::size_t kMaxBytes = std::size_t{2} << 30U;

  enum class Header { keyed, keyed_or_above_numbers };

  /// The header is the widest row that names one of `key_columns` (lower case), as id_column would find it.
  /// Failing that, `kind` may allow a row of text above one with numbers. Throws Error if the file cannot be
  /// read or has no header.
  CsvReader(std::filesystem::path path, const std::vector<std::string_view>& key_columns,
            Header kind = Header::keyed);

  /// Rows that were made in memory from `path`.
  CsvReader(std::filesystem::path path, std::vector<std::string> header, std::vector<CsvRow> rows);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const std::vector<std::string>& header() const { return names_; }
  /// As the file has it.
  [[nodiscard]] const std::string& written_name(std::size_t column) const { return header_.cells.at(column); }
  void rename(std::size_t column, std::string name) { names_.at(column) = std::move(name); }
  /// Every row goes through `edit` from now on, after any earlier one.
  void edit_rows(std::function<void(CsvRow&)> edit) { edits_.push_back(std::move(edit)); }

  /// Finds a column whatever its letter case. Throws Error if two columns bear the name.
  [[nodiscard]] std::optional<std::size_t> column(std::string_view name) const;
  /// The first of these that is there, as such or followed by "id": "Patient_ID" is "patient".
  [[nodiscard]] std::optional<std::size_t> id_column(std::initializer_list<std::string_view> names) const;
  [[nodiscard]] std::size_t required_column(std::string_view name) const;

  /// The first row under the header; empty if there is none.
  [[nodiscard]] CsvRow first_row() const;

  using FaultHandler = std::function<void(const CsvRow&, const Error&)>;
  /// Visits each row under the header that is not empty. A bad row, or an Error from `visit`, ends the
  /// reading unless there is a handler.
  void for_each_row(const std::function<void(const CsvRow&)>& visit, const FaultHandler& handle = {}) const;

  /// The same for a large table: `visit` may run on another thread, while the next rows are read. It also
  /// gets each cell's number, or NaN where that takes number() to tell.
  void stream_rows(const std::function<void(const CsvRow&, std::span<const double>)>& visit) const;
  /// How many rows there would be if all were as long as this one.
  [[nodiscard]] std::size_t rows_if_like(const CsvRow& row) const;

  /// Nothing if the cell is no number. Where commas separate the cells, the decimal mark is a point.
  /// Elsewhere "1.250" and "1,250" are read by the mark of the file's other numbers, and are nothing if they
  /// show none or both.
  [[nodiscard]] std::optional<double> number(std::string_view cell) const;

  /// "FILE, line N: cause".
  [[nodiscard]] Error fault(const CsvRow& row, std::string_view cause) const;

 private:
  /// `fits` sees each of the first rows with the one under it, which is empty at the end.
  void find_header(const std::function<bool(const CsvRow&, const CsvRow&)>& fits);
  void find_any_header(const std::vector<std::string_view>& key_columns, bool above_numbers);
  void choose_sheet(const std::vector<std::string_view>& key_columns, Header kind);
  [[nodiscard]] CsvRow edited(CsvRow row) const;
  void check_width(const CsvRow& row) const;
  /// As number(), but nothing where the file's other numbers would have to decide.
  [[nodiscard]] std::optional<double> unambiguous_number(std::string_view cell) const;
  /// The only one that the file's numbers show, else 0.
  [[nodiscard]] char decimal_mark() const;
  /// Stops when `visit` returns false. Returns the line of a quote that is never closed, if any.
  std::optional<std::size_t> scan(char separator, const std::function<bool(const CsvRow&)>& visit) const;

  std::filesystem::path path_;
  char separator_ = ',';
  CsvRow header_;
  std::vector<std::string> names_;
  std::vector<std::function<void(CsvRow&)>> edits_;
  std::shared_ptr<const std::vector<CsvRow>> held_;  ///< Null if they are read from the file each time.
  mutable std::optional<char> decimal_mark_;  ///< Found when first needed, since that reads the whole file.
};

}  // namespace saccade
