#include "sources/libsvm.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <set>
#include <sstream>
#include <unordered_map>

#include "base/files.h"
#include "base/text.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

struct Line {
  double label = 0;
  std::string group;
  std::vector<std::pair<std::size_t, float>> values;
};

std::pair<std::size_t, float> parse_pair(std::string_view word) {
  const std::size_t colon = word.find(':');
  if (colon != std::string_view::npos) {
    const auto index = parse_number(word.substr(0, colon));
    const auto value = parse_number(word.substr(colon + 1));
    if (index && *index > kMostColumns)
      throw Error("index {} is past the limit of {} columns.", *index, kMostColumns);
    if (index && *index >= 0 && *index == std::floor(*index) && value && std::abs(*value) <= kLargestFeature)
      return {static_cast<std::size_t>(*index), static_cast<float>(*value)};
  }
  throw Error(R"("{}" is not INDEX:VALUE.)", word);
}

/// Nothing for a line that is empty or all comment.
std::optional<Line> parse_line(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::istringstream words{std::string(text.substr(0, text.find('#')))};
  std::string word;
  if (!(words >> word)) return std::nullopt;
  const double label = parse_number(word).value_or(NAN);
  if (std::isnan(label)) throw Error(R"("{}" is not a label. Use 1, 0 or -1.)", word);
  Line line{.label = label};
  while (words >> word) {
    if (word.starts_with("qid:")) {
      line.group = word.substr(4);
    } else {
      line.values.push_back(parse_pair(word));
    }
  }
  return line;
}

/// Leaves 1 for suspect.
std::vector<Line> read_lines(const fs::path& path, std::string_view positive) {
  if (std::error_code fault; fs::file_size(path, fault) > CsvReader::kMaxBytes && !fault)
    throw Error("{}: a table may hold 2 GiB at most. Split it.", path.string());
  std::istringstream file(read_file(path));
  std::vector<Line> lines;
  std::optional<double> normal;
  std::set<double> labels;
  std::string text;
  for (std::size_t number = 1; std::getline(file, text); ++number) {
    try {
      std::optional<Line> line = parse_line(text);
      if (!line) continue;
      labels.insert(line->label);
      if (!positive.empty()) line->label = line->label == parse_number(positive) ? 1 : 0;
      if (line->label != 0 && std::abs(line->label) != 1)
        throw Error(R"("{}" is not a label. Use 1, 0 or -1, or name the suspect class with --positive.)",
                    line->label);
      if (line->label != 1 && std::exchange(normal, line->label).value_or(line->label) != line->label)
        throw Error("both 0 and -1 are labels here, so one may mean unlabelled. Use 1 and only one of them.");
      lines.push_back(std::move(*line));
    } catch (const Error& fault) {
      throw Error("{}, line {}: {}", path.string(), number, fault.what());
    }
  }
  if (!positive.empty() && labels.size() > 1 && std::ranges::count(lines, 1, &Line::label) == 0)
    throw Error(R"({}: no label is "{}".)", path.string(), positive);
  return lines;
}

std::string column_name(std::size_t index) { return fmt::format("f{}", index); }

/// For each index that is in use, its place among the table's columns.
std::unordered_map<std::size_t, std::size_t> place_columns(const fs::path& path,
                                                           const std::set<std::size_t>& used,
                                                           NumberTable& table) {
  if (table.columns.empty()) {
    if (used.empty()) throw Error("{}: there are no features.", path.string());
    for (std::size_t index = std::min<std::size_t>(1, *used.begin()); index <= *used.rbegin(); ++index)
      table.columns.push_back(column_name(index));
  }
  std::unordered_map<std::size_t, std::size_t> places;
  for (std::size_t j = 0; j < table.columns.size(); ++j) {
    const std::string name = keyword(table.columns[j]);
    const auto index = name.starts_with('f') ? parse_number(name.substr(1)) : std::nullopt;
    if (!index || *index < 0 || *index > kMostColumns)
      throw Error(R"({}: LIBSVM data has no column named "{}".)", path.string(), table.columns[j]);
    places[static_cast<std::size_t>(*index)] = j;
  }
  for (const std::size_t index : used) {
    if (!places.contains(index)) table.unused.push_back(column_name(index));
  }
  return places;
}

}  // namespace

bool is_libsvm(const fs::path& path) {
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return false;
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".libsvm" || extension == ".svm" || extension == ".svmlight") return true;
  std::string start(4096, '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  std::istringstream lines(start.substr(0, start.find_last_of(" \n")));  // the last word may be cut
  try {
    for (std::string text; std::getline(lines, text);) {
      if (const auto line = parse_line(text); line && !line->values.empty()) return true;
    }
  } catch (const Error&) {
    return false;
  }
  return false;
}

NumberTable read_libsvm(const fs::path& path, std::span<const std::string> wanted, const Question& question,
                        std::string_view positive) {
  const std::vector<Line> lines = read_lines(path, positive);
  std::set<std::size_t> used;
  for (const Line& one : lines) {
    for (const auto& pair : one.values) used.insert(pair.first);
  }
  NumberTable table{.columns = {wanted.begin(), wanted.end()}};
  const auto places = place_columns(path, used, table);
  check_table_size(path, lines.size(), table.columns.size());
  for (const Line& read : lines) {
    Case one{.id = row_id(path, table.cases.size() + 1), .grade = Grade::binary(read.label == 1, question)};
    one.group = read.group.empty() ? one.id : read.group;
    std::vector<SparseEntry> entries;
    for (const auto& [index, value] : read.values) {
      if (const auto place = places.find(index); place != places.end())
        entries.push_back({static_cast<std::uint32_t>(place->second), value});
    }
    one.features = {table.columns.size(), std::move(entries)};
    table.cases.push_back(std::move(one));
  }
  return table;
}

}  // namespace saccade
