#include "sources/number_table.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

#include "base/text.h"
#include "base/written_number.h"

namespace saccade {
namespace {

bool is_never_a_feature(const std::string& name) {
  static const std::set<std::string> names{"", "grade", "label", "extractor", "status", "unnamed: 0"};
  return names.contains(name) || names_ids(name);
}

/// What one column has held so far.
struct Column {
  std::size_t position;
  std::size_t numbers = 0;
  std::size_t texts = 0;
  std::optional<CsvRow> first_fault;

  float read(const CsvReader& table, const CsvRow& row) {
    const std::string& cell = row[position];
    if (const auto number = table.number(cell); number && std::abs(*number) <= kLargestFeature) {
      ++numbers;
      return static_cast<float>(*number);
    }
    const std::string word = keyword(cell);
    if (word == "true" || word == "false") {
      ++numbers;
      return word == "true" ? 1 : 0;
    }
    if (is_missing(word)) return NAN;
    // "1,5" and 1e99 were meant as numbers, so their column must not pass for one of text.
    ++(WrittenNumber(cell).either() ? numbers : texts);
    if (!first_fault) first_fault = CsvRow{row.line, {cell}};
    return NAN;
  }

  [[nodiscard]] bool holds_numbers() const { return numbers > 0 && numbers >= texts; }
};

/// The columns to read. Those that are passed over go to `unused`.
std::vector<Column> find_columns(const CsvReader& table, std::span<const std::string> wanted,
                                 std::vector<std::string>& unused) {
  check_table_size(table.path(), 0, table.header().size());
  std::vector<Column> columns;
  std::unordered_map<std::string, std::size_t> positions;
  for (std::size_t i = 0; i < table.header().size(); ++i) {
    const std::string name = keyword(table.header()[i]);
    if (is_never_a_feature(name)) continue;
    if (!positions.emplace(name, i).second)
      throw Error(R"({}: two columns are named "{}". Rename one.)", table.path().string(), table.header()[i]);
    if (wanted.empty()) columns.push_back({i});
  }
  if (wanted.empty()) return columns;
  for (const std::string& name : wanted) {
    const auto found = positions.extract(keyword(name));
    if (!found) {
      throw Error(R"({}: there is no column named "{}", which is one of the features.)",
                  table.path().string(), name);
    }
    columns.push_back({found.mapped()});
  }
  for (const auto& entry : positions) unused.push_back(table.header()[entry.second]);
  std::ranges::sort(unused);
  return columns;
}

void keep_only(const std::vector<std::size_t>& kept, const std::vector<std::string>& names, Case& one) {
  for (std::size_t j = 0; j < kept.size(); ++j) {
    one.features[j] = one.features[kept[j]];
    if (!std::isnan(one.features[j]) || one.status != Status::ok) continue;
    one.status = Status::ungradable;
    one.trouble = fmt::format(R"(ungradable: no value for "{}")", names[j]);
  }
  one.features.resize(kept.size());
}

}  // namespace

NumberTable read_number_table(const CsvReader& table, std::span<const std::string> wanted,
                              const Question& question) {
  NumberTable result;
  std::vector<Column> columns = find_columns(table, wanted, result.unused);
  const auto id = table.id_column({"case"});
  const auto group = table.id_column({"group", "patient", "exam"});
  const GradeColumn grades(table, question);
  table.for_each_row([&](const CsvRow& row) {
    if (id && row[id].empty()) throw table.fault(row, "the case has no id.");
    Case one{.id = id ? row[id] : row_id(table.path(), result.cases.size() + 1), .grade = grades.read(row)};
    one.group = row[group].empty() ? one.id : row[group];
    one.features.reserve(columns.size());
    for (Column& column : columns) one.features.push_back(column.read(table, row));
    result.cases.push_back(std::move(one));
    check_table_size(table.path(), result.cases.size(), columns.size());
  });

  std::vector<std::size_t> kept;
  for (std::size_t j = 0; j < columns.size(); ++j) {
    const std::string& name = wanted.empty() ? table.header()[columns[j].position] : wanted[j];
    if (wanted.empty() && !columns[j].holds_numbers()) {
      result.unused.push_back(name);
      continue;
    }
    if (const auto& row = columns[j].first_fault)
      throw table.fault(*row, why_no_feature(name, row->cells.front()));
    kept.push_back(j);
    result.columns.push_back(name);
  }
  if (kept.empty() && !result.cases.empty()) {
    throw Error(R"({}: there is neither a column named "image" nor one of numbers to learn from.)",
                table.path().string());
  }
  for (Case& one : result.cases) keep_only(kept, result.columns, one);
  return result;
}

}  // namespace saccade
