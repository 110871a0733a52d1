#include "cases/feature_table.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/csv_writer.h"
#include "base/text.h"
#include "base/written_number.h"

namespace saccade {
namespace {

Status read_status(const CsvReader& table, const CsvRow& row, std::size_t column) {
  const auto* found = std::ranges::find(kStatusNames, keyword(row[column]));
  if (found == kStatusNames.end()) {
    throw table.fault(row,
                      fmt::format("\"{}\" is not a status. Use ok, ungradable or unreadable.", row[column]));
  }
  return static_cast<Status>(found - kStatusNames.begin());
}

std::vector<float> read_numbers(const CsvReader& table, const CsvRow& row,
                                std::span<const std::size_t> columns) {
  std::vector<float> numbers;
  for (const std::size_t column : columns) {
    const std::optional<double> number = table.number(row[column]);
    if (!number || std::abs(*number) > kLargestFeature) {
      throw table.fault(row, why_no_feature(table.header()[column], row[column]));
    }
    numbers.push_back(static_cast<float>(*number));
  }
  return numbers;
}

}  // namespace

void check_table_size(const std::filesystem::path& path, std::size_t rows, std::size_t columns) {
  if (columns <= kMostColumns && rows * columns <= kMostValues) return;
  throw Error("{}: a table may have {} columns and {} values at most.", path.string(), kMostColumns,
              kMostValues);
}

std::string why_no_feature(std::string_view column, std::string_view cell) {
  if (const WrittenNumber written(cell); written.is_ambiguous()) {
    return fmt::format(
        R"(column "{}" needs a number, but "{}" may be {} or {}. Save the table with commas between the cells, decimal points and no thousands separators.)",
        column, cell, written.by_point.value_or(0), written.by_comma.value_or(0));
  }
  return fmt::format(R"(column "{}" needs a number under 1e15, but holds "{}".)", column, cell);
}

FeatureWriter::FeatureWriter(const std::filesystem::path& path, const Profile& profile)
    : file_(path), profile_(profile) {
  std::vector<std::string> header{"case", "group", "extractor", "status"};
  header.insert(header.end(), profile.columns.begin(), profile.columns.end());
  file_.write(csv_line(header));
}

void FeatureWriter::add(const Case& one) {
  std::string line = csv_line({one.id, one.group, profile_.extractor, std::string(name_of(one.status))});
  line.pop_back();
  std::vector<float> values = one.features.values();
  values.resize(profile_.columns.size(), NAN);
  for (const float value : values) {
    line += ',';
    if (std::isnan(value)) continue;
    std::array<char, 24> digits{};
    line.append(digits.begin(),
                std::to_chars(digits.begin(), digits.end(), value, std::chars_format::general, 9).ptr);
  }
  file_.write(line += '\n');
}

std::vector<Case> read_feature_table(const CsvReader& table, const Profile& profile,
                                     const Question& question) {
  const std::size_t id = table.required_column("case");
  const std::size_t maker = table.required_column("extractor");
  const std::size_t status = table.required_column("status");
  const std::optional<std::size_t> group = table.column("group");
  const GradeColumn grades(table, question);
  std::vector<std::size_t> columns;
  std::vector<Case> cases;
  table.for_each_row([&](const CsvRow& row) {
    if (lower_case(row[maker]) != profile.extractor) {
      throw table.fault(row,
                        fmt::format("these features come from \"{}\", but the model needs \"{}\". Give the "
                                    "matching --detectors or --encoder, or start again from the photographs.",
                                    row[maker], profile.extractor));
    }
    if (row[id].empty()) throw table.fault(row, "the case has no id.");
    if (columns.empty()) {  // only now, since a wrong extractor explains missing columns better
      for (const std::string& name : profile.columns) columns.push_back(table.required_column(name));
    }
    Case one{.id = row[id],
             .group = row[group].empty() ? row[id] : row[group],
             .status = read_status(table, row, status),
             .grade = grades.read(row)};
    const bool blank = std::ranges::all_of(columns, [&](std::size_t column) { return row[column].empty(); });
    if (one.status == Status::ok || !blank) one.features = read_numbers(table, row, columns);
    if (profile.source == Source::frames) one.frame = Frame::parse(one.id);
    cases.push_back(std::move(one));
  });
  return cases;
}

}  // namespace saccade
