#include "base/csv_reader.h"

#include <fmt/format.h>

#include <tbb/parallel_for.h>
#include <tbb/task_group.h>
#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>
#include <cstring>
#include <fstream>
#include <set>
#include <span>
#include <utility>

#include "base/encoding.h"
#include "base/line_reader.h"
#include "base/row_parser.h"
#include "base/text.h"
#include "base/workbook.h"
#include "base/written_number.h"

namespace saccade {
namespace {

constexpr std::array kIdEndings{"", " id", "id"};
constexpr std::size_t kMaxTitleRows = 100;
constexpr std::size_t kMaxRowBytes = std::size_t{16} << 20U;

bool has_number(const CsvRow& row) {
  return std::ranges::any_of(
      row.cells, [](const std::string& cell) { return WrittenNumber(cell).either().has_value(); });
}

void check_is_table(const std::filesystem::path& path) {
  std::error_code fault;
  const auto size = std::filesystem::file_size(path, fault);
  if (fault) throw Error("{}: {}.", path.string(), fault.message());
  if (size == 0) throw Error("{}: the file is empty.", path.string());
  if (size > CsvReader::kMaxBytes)
    throw Error("{}: a table may hold 2 GiB at most. Split it.", path.string());
}

}  // namespace

const std::string& CsvRow::operator[](std::optional<std::size_t> column) const {
  static const std::string absent;
  return column && *column < cells.size() ? cells[*column] : absent;
}

bool names_ids(std::string_view name) {
  constexpr std::array kNames{"id",   "case",   "caseid",  "group",     "groupid",
                              "exam", "examid", "patient", "patientid", "index"};
  return std::ranges::count(kNames, name) > 0 || name.ends_with(" id");
}

CsvReader::CsvReader(std::filesystem::path path, const std::vector<std::string_view>& key_columns,
                     Header kind)
    : path_(std::move(path)) {
  check_is_table(path_);
  if (is_workbook(path_)) choose_sheet(key_columns, kind);
  find_any_header(key_columns, false);
  if (header_.cells.empty() && kind == Header::keyed_or_above_numbers) {
    find_any_header(key_columns, true);
    if (header_.cells.empty()) throw Error("{}: no header row that names the columns.", path_.string());
  }
  if (header_.cells.empty()) {
    constexpr std::size_t kMostNamed = 6;
    throw Error("{}: no header row with a column named {}.", path_.string(),
                fmt::join(std::span(key_columns).first(std::min(kMostNamed, key_columns.size())), " or "));
  }
  names_ = header_.cells;
}

CsvReader::CsvReader(std::filesystem::path path, std::vector<std::string> header, std::vector<CsvRow> rows)
    : path_(std::move(path)),
      header_{0, header},
      names_(std::move(header)),
      held_(std::make_shared<const std::vector<CsvRow>>(std::move(rows))) {}

void CsvReader::choose_sheet(const std::vector<std::string_view>& key_columns, Header kind) {
  std::vector<std::pair<std::string, std::shared_ptr<const std::vector<CsvRow>>>> sheets, fitting;
  for (Worksheet& sheet : read_workbook(path_))
    sheets.emplace_back(sheet.name, std::make_shared<const std::vector<CsvRow>>(std::move(sheet.rows)));
  for (const bool above_numbers : {false, true}) {
    if (above_numbers && (kind == Header::keyed || !fitting.empty())) break;
    for (const auto& sheet : sheets) {
      held_ = sheet.second;
      find_any_header(key_columns, above_numbers);
      if (!std::exchange(header_, {}).cells.empty()) fitting.push_back(sheet);
    }
  }
  if (fitting.size() > 1)
    throw Error(R"({}: the sheets "{}" and "{}" both hold a table. Hide one, or save each as its own file.)",
                path_.string(), fitting[0].first, fitting[1].first);
  held_ = fitting.empty() ? std::make_shared<const std::vector<CsvRow>>() : fitting[0].second;
}

void CsvReader::find_any_header(const std::vector<std::string_view>& key_columns, bool above_numbers) {
  std::set<std::string> keys;
  for (const std::string_view key : key_columns) {
    for (const char* ending : kIdEndings) keys.insert(std::string(key).append(ending));
  }
  find_header([&](const CsvRow& row, const CsvRow& under) {
    if (!above_numbers)
      return std::ranges::any_of(row.cells,
                                 [&](const std::string& cell) { return keys.contains(keyword(cell)); });
    const bool blank = !under.cells.empty() && std::ranges::all_of(under.cells, is_missing, keyword);
    return !has_number(row) && (blank || has_number(under)) && under.cells.size() <= row.cells.size();
  });
}

CsvRow CsvReader::edited(CsvRow row) const {
  row.cells.resize(std::max(row.cells.size(), names_.size()));
  for (const auto& edit : edits_) edit(row);
  return row;
}

void CsvReader::find_header(const std::function<bool(const CsvRow&, const CsvRow&)>& fits) {
  const auto named = [](const CsvRow& row) { return row.cells.size() - std::ranges::count(row.cells, ""); };
  // The widest row wins, so that neither a wrong separator nor a title such as "Image" does.
  for (const char separator : {',', ';', '\t', '|'}) {
    CsvRow above;
    const auto consider = [&](const CsvRow& under) {
      if (named(above) > named(header_) && fits(above, under)) {
        header_ = above;
        separator_ = separator;
      }
      above = under;
    };
    std::size_t seen = 0;
    scan(separator, [&](const CsvRow& row) {
      consider(row);
      return ++seen < kMaxTitleRows;
    });
    consider({});
  }
}

std::optional<std::size_t> CsvReader::column(std::string_view name) const {
  std::optional<std::size_t> found;
  const std::string wanted = keyword(name);
  for (std::size_t i = 0; i < names_.size(); ++i) {
    if (keyword(names_[i]) != wanted) continue;
    if (found) throw fault(header_, fmt::format("two columns are named \"{}\". Rename one.", name));
    found = i;
  }
  return found;
}

std::optional<std::size_t> CsvReader::id_column(std::initializer_list<std::string_view> names) const {
  for (const std::string_view name : names) {
    for (const char* ending : kIdEndings) {
      if (const auto found = column(std::string(name).append(ending))) return found;
    }
  }
  return std::nullopt;
}

std::size_t CsvReader::required_column(std::string_view name) const {
  if (const auto found = column(name)) return *found;
  throw fault(header_, fmt::format("there is no column named \"{}\".", name));
}

void CsvReader::for_each_row(const std::function<void(const CsvRow&)>& visit,
                             const FaultHandler& handle) const {
  const auto unclosed = scan(separator_, [&](const CsvRow& row) {
    if (row.line <= header_.line || row.cells == header_.cells)
      return true;  // joined files repeat the header
    try {
      check_width(row);
      edits_.empty() ? visit(row) : visit(edited(row));
    } catch (const Error& bad_row) {
      if (!handle) throw;
      handle(row, bad_row);
    }
    return true;
  });
  if (unclosed) throw fault({*unclosed, {}}, "a quote opens here and is never closed.");
}

void CsvReader::stream_rows(const std::function<void(const CsvRow&, std::span<const double>)>& visit) const {
  constexpr std::size_t kCellsAtOnce = 10'000;
  // Their rows are written over, so that no memory is freed by another thread than took it.
  std::vector<CsvRow> filling, visited;
  std::size_t filled = 0;
  std::vector<std::vector<double>> numbers;
  const auto visit_some = [&](std::size_t count) {
    numbers.resize(std::max(numbers.size(), count));
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) {
      numbers[i].resize(visited[i].cells.size());
      std::ranges::transform(visited[i].cells, numbers[i].begin(),
                             [&](const std::string& cell) { return unambiguous_number(cell).value_or(NAN); });
    });
    for (std::size_t i = 0; i < count; ++i) visit(visited[i], numbers[i]);
  };
  bool visit_failed = false;
  tbb::task_group visiting;
  const auto hand_over = [&] {
    visit_failed = true;
    visiting.wait();
    visit_failed = false;
    filling.swap(visited);
    visiting.run([&, count = std::exchange(filled, 0)] { visit_some(count); });
  };
  const auto finish = [&] {
    hand_over();
    visiting.wait();
  };
  try {
    for_each_row([&](const CsvRow& row) {
      if (filled == filling.size()) filling.emplace_back();
      filling[filled++] = row;
      if (filled * names_.size() >= kCellsAtOnce) hand_over();
    });
  } catch (const Error&) {
    if (!visit_failed) finish();  // an earlier row's fault comes first
    throw;
  }
  finish();
}

std::size_t CsvReader::rows_if_like(const CsvRow& row) const {
  if (held_) return held_->size();
  std::size_t bytes = 1;
  for (const std::string& cell : row.cells) bytes += cell.size() + 1;
  std::error_code fault;
  const std::uintmax_t size = file_size(path_, fault);
  return fault ? 0 : size / bytes;
}

CsvRow CsvReader::first_row() const {
  CsvRow first;
  scan(separator_, [&](const CsvRow& row) {
    if (row.line > header_.line && row.cells != header_.cells) first = edited(row);
    return first.cells.empty();
  });
  return first;
}

void CsvReader::check_width(const CsvRow& row) const {
  for (std::size_t i = header_.cells.size(); i < row.cells.size(); ++i) {
    if (row.cells[i].empty() || held_) continue;  // a note beside a workbook's table shifts nothing
    throw fault(row,
                fmt::format("more cells than the header's {}. Put quotes around a cell that holds \"{}\".",
                            header_.cells.size(), separator_));
  }
}

std::optional<double> CsvReader::unambiguous_number(std::string_view cell) const {
  if (separator_ == ',') {
    if (const auto plain = parse_number(cell)) return plain;
  }
  const WrittenNumber written(cell);
  if (written.is_ambiguous()) return std::nullopt;
  return separator_ == ',' ? written.by_point : written.either();
}

std::optional<double> CsvReader::number(std::string_view cell) const {
  if (const auto plain = unambiguous_number(cell); plain || separator_ == ',') return plain;
  const WrittenNumber written(cell);
  if (!written.is_ambiguous()) return std::nullopt;
  if (!decimal_mark_) decimal_mark_ = decimal_mark();
  if (decimal_mark_ == 0) return std::nullopt;
  return decimal_mark_ == ',' ? written.by_comma : written.by_point;
}

char CsvReader::decimal_mark() const {
  std::vector<std::size_t> columns;
  for (std::size_t i = 0; i < header_.cells.size(); ++i) {
    if (!names_ids(keyword(header_.cells[i]))) columns.push_back(i);  // the id 1.2 is no number
  }
  bool point = false;
  bool comma = false;
  scan(separator_, [&](const CsvRow& row) {
    if (row.line <= header_.line) return true;
    for (const std::size_t i : columns) {
      const WrittenNumber written(row[i]);
      point = point || (written.by_point && !written.by_comma);
      comma = comma || (written.by_comma && !written.by_point);
    }
    return !point || !comma;
  });
  if (point == comma) return 0;
  return point ? '.' : ',';
}

Error CsvReader::fault(const CsvRow& row, std::string_view cause) const {
  return Error("{}, line {}: {}", path_.string(), row.line, cause);
}

std::optional<std::size_t> CsvReader::scan(char separator,
                                           const std::function<bool(const CsvRow&)>& visit) const {
  if (held_) {
    (void)std::ranges::find_if_not(*held_, visit);
    return std::nullopt;
  }
  std::ifstream file(path_, std::ios::binary);
  if (!file) throw Error("{}: {}.", path_.string(), std::strerror(errno));
  RowParser parser(separator);
  std::string text;
  LineReader lines(*file.rdbuf(), kMaxRowBytes);
  for (std::size_t line = 1; lines.read(text); ++line) {
    if (text.find('\0') != std::string::npos) {
      throw Error("{}: this is not UTF-8 text. Save the table as \"CSV UTF-8\".", path_.string());
    }
    if (text.size() > kMaxRowBytes) throw fault({line, {}}, "the line is longer than 16 MiB.");
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    if (!is_utf8(text)) {  // line by line, since joined files may differ
      std::optional<std::string> western = from_western(text);
      if (!western)
        throw fault({line, {}},
                    R"(this is not UTF-8, nor plainly Windows-1252. Save the table as "CSV UTF-8".)");
      text = std::move(*western);
    }
    if (const CsvRow* row = parser.feed(text, line); row != nullptr && !visit(*row)) return std::nullopt;
    if (parser.open_bytes() > kMaxRowBytes) break;
  }
  return parser.open_bytes() > 0 ? std::optional(parser.open_line()) : std::nullopt;
}

}  // namespace saccade
