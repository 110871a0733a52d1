#include "sources/number_table.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <unordered_map>

#include "base/text.h"
#include "base/written_number.h"
#include "cases/label_table.h"

namespace saccade {
namespace {

bool is_never_a_feature(const std::string& name, const Question& question) {
  if (question.asked.has(name) || (name == "finding" && !question.asked.all.empty())) return true;
  static const std::set<std::string> names{"", "grade", "label", "extractor", "status", "unnamed: 0"};
  return names.contains(name) || names_ids(name);
}

/// What one column has held so far.
struct Column {
  std::size_t position;
  std::size_t numbers = 0;
  std::size_t texts = 0;
  std::optional<CsvRow> first_fault;

  float read(const CsvReader& table, const CsvRow& row, std::span<const double> plain) {
    if (position >= plain.size() || !(std::abs(plain[position]) <= kLargestFeature)) return read(table, row);
    ++numbers;
    return static_cast<float>(plain[position]);
  }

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
                                 const Question& question, std::vector<std::string>& unused) {
  check_table_size(table.path(), 0, table.header().size());
  std::vector<Column> columns;
  std::unordered_map<std::string, std::size_t> positions;
  for (std::size_t i = 0; i < table.header().size(); ++i) {
    const std::string name = keyword(table.header()[i]);
    if (is_never_a_feature(name, question) || (name == "image" && !wanted.empty())) continue;
    if (wanted.empty() && names_an_answer(name)) {
      unused.push_back(table.header()[i]);
      continue;
    }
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
  if (kept.size() < one.features.size()) {
    std::vector<float> values = one.features.values();
    for (std::size_t j = 0; j < kept.size(); ++j) values[j] = values[kept[j]];
    values.resize(kept.size());
    one.features = std::move(values);
  }
  note_missing_values(names, one);
}

}  // namespace

Case CaseColumns::read(const CsvRow& row, const std::filesystem::path& source, std::size_t before) const {
  if (id_ && row[id_].empty()) throw table_.fault(row, "the case has no id.");
  const std::optional<Grade> grade = grades_.read(row);
  Case one{.id = id_                   ? row[id_]
                 : row[image_].empty() ? row_id(source, before + 1)
                                       : without_extension(row[image_]),
           .grade = grade};
  one.group = row[group_].empty() ? one.id : row[group_];
  return one;
}

void note_missing_values(std::span<const std::string> columns, Case& one) {
  const std::size_t missing = one.features.first_missing();
  if (missing == one.features.size()) return;
  one.status = Status::ungradable;
  one.trouble = fmt::format(R"(ungradable: no value for "{}")", columns[missing]);
}

NumberTable read_number_table(const CsvReader& table, std::span<const std::string> wanted,
                              const Question& question) {
  NumberTable result;
  std::vector<Column> columns = find_columns(table, wanted, question, result.unused);
  const CaseColumns about(table, question);
  table.stream_rows([&](const CsvRow& row, std::span<const double> plain) {
    // Moving a million cases to make room takes a fifth of the time. The bound is for a misleading row.
    if (const std::size_t count = result.cases.size(); count >= 1024 && count == result.cases.capacity())
      result.cases.reserve(std::clamp(table.rows_if_like(row) * 9 / 8, 2 * count, 16 * count));
    Case one = about.read(row, table.path(), result.cases.size());
    std::vector<float> values(columns.size());
    for (std::size_t j = 0; j < columns.size(); ++j) values[j] = columns[j].read(table, row, plain);
    one.features = std::move(values);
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
