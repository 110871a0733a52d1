#include "cases/label_table.h"

#include <fmt/format.h>
#include <algorithm>
#include <fstream>
#include <regex>
#include <set>
#include <unordered_set>

#include "base/text.h"
#include "cases/eye_rows.h"
#include "cases/findings.h"
#include "cases/grade.h"
#include "cases/picture_list.h"

namespace saccade {
namespace {

/// The likelier first.
constexpr std::array kPictureColumns{
    "image name", "imagename", "image id", "imageid",    "image file", "image filename", "image file name",
    "filename",   "file name", "id code",  "image path", "imagepath",  "file path",      "filepath",
    "file",       "path",      "picture",  "img",        "img name",   "img path",       "images"};

/// Names that only a scale has.
bool names_a_scale(const std::string& name) {
  static const std::regex scale(
      R"((?:adjudicated |final |patient )?(?:(?:dr|icdr|retinopathy|diabetic retinopathy|r) ?(?:grade|level|severity|stage|icdr)|icdr)|level|severity)");
  return name.size() < 60 && std::regex_match(name, scale);
}

std::vector<std::size_t> columns_where(const CsvReader& table,
                                       const std::function<bool(const std::string&)>& fits) {
  std::vector<std::size_t> found;
  for (std::size_t column = 0; column < table.header().size(); ++column) {
    if (fits(keyword(table.header()[column]))) found.push_back(column);
  }
  return found;
}

/// A column of only 0 and 1 says normal or suspect, and not "mild".
bool holds_levels(const CsvReader& table, std::size_t column, const Question& question) {
  bool beyond_one = false, all = true;
  table.for_each_row(
      [&](const CsvRow& row) {
        if (is_missing(keyword(row[column]))) return;
        all = all && parse_grade(row[column], question);
        beyond_one = beyond_one || parse_number(row[column], true) > 1;
      },
      [](const CsvRow&, const Error&) {});
  return all && beyond_one;
}

void give_role(CsvReader& table, std::size_t column, const std::string& role) {
  for (const std::size_t other : columns_where(table, [&](const std::string& name) {
         return name == role || name == role + " id" || (role == "grade" && name == "label") ||
                (role == "label" && name == "grade");
       }))
    table.rename(other, "");
  table.rename(column, role);
}

std::pair<std::string, std::string> role_and_name(const std::string& option) {
  const std::size_t sign = option.find('=');
  const std::string role = keyword(option.substr(0, sign));
  if (sign == std::string::npos || std::ranges::count(column_roles(), role) == 0)
    throw Error(R"(--column takes ROLE=NAME, and not "{}". The roles are {}.)", option,
                fmt::join(column_roles(), ", "));
  return {role, keyword(option.substr(sign + 1))};
}

void apply_positive(CsvReader& table, const std::string& positive) {
  const auto column = table.column("label") ? table.column("label") : table.column("grade");
  if (!column) return;
  const auto is_positive = [word = keyword(positive),
                            number = parse_number(positive)](const std::string& cell) {
    return number ? parse_number(cell, true) == number : keyword(cell) == word;
  };
  std::set<std::string> others;
  bool found = false;
  table.for_each_row([&](const CsvRow& row) {
    found = found || is_positive(row[column]);
    if (others.size() < 8 && !is_missing(keyword(row[column]))) others.insert(row[column]);
  });
  if (!found && others.size() > 1)
    throw Error(R"({}: no label is "{}". There are {}.)", table.path().string(), positive,
                fmt::join(others, ", "));
  give_role(table, *column, "label");
  table.edit_rows([is_positive, at = *column](CsvRow& row) {
    const std::string word = keyword(row[at]);
    const bool blank = is_missing(word) && word != "none" && !is_positive(row[at]);
    if (word != "ungradable") row.cells[at] = std::string(blank ? 0 : 1, is_positive(row[at]) ? '1' : '0');
  });
}

/// Columns that qualify the grade: whether it could be given, and M0 or M1 beside R0 to R3.
void fold_into_grade(CsvReader& table) {
  const auto grade = table.column("grade");
  if (!grade) return;
  for (const std::size_t column : columns_where(table, [](const std::string& name) {
         return name == "gradable" || name == "adjudicated gradable";
       })) {
    table.rename(column, "gradable");
    table.edit_rows([column, at = *grade](CsvRow& row) {
      if (names_no_finding(keyword(row[column])) && is_missing(keyword(row[at])))
        row.cells[at] = "ungradable";
    });
  }
  for (const std::size_t column : columns_where(table, [](const std::string& name) {
         return name == "m" || name == "m grade" || name.starts_with("maculop");
       })) {
    if (!keyword(table.first_row()[column]).starts_with('m')) continue;
    table.rename(column, "m grade");
    table.edit_rows([column, at = *grade](CsvRow& row) {
      if (keyword(row[at]).starts_with('r')) row.cells[at] += row[column];
    });
  }
}

}  // namespace

const std::vector<std::string>& column_roles() {
  static const std::vector<std::string> roles{"image",   "grade",     "label",  "case", "exam",
                                              "patient", "eye",       "video",  "date", "site",
                                              "camera",  "accession", "grader", "time"};
  return roles;
}

bool names_an_answer(std::string_view name) {
  constexpr std::array kNames{"class",  "target",      "diagnosis",  "outcome",
                              "labels", "class label", "class name", "ground truth"};
  return std::ranges::count(kNames, name) > 0;
}

CsvReader open_table(const std::filesystem::path& path, std::vector<std::string_view> keys,
                     const TableOptions& options, CsvReader::Header kind) {
  std::vector<std::pair<std::string, std::string>> given;
  std::ranges::transform(options.columns, std::back_inserter(given), role_and_name);
  if (std::optional<CsvReader> list = read_picture_list(path)) return std::move(*list);
  for (const auto& [role, name] : given) keys.emplace_back(name);
  // "File" or "Path" may as well begin a line of notes above a table of numbers.
  for (const std::string_view name : kPictureColumns) {
    if (name != "file" && name != "path") keys.push_back(name);
  }
  // Where numbers show the header, these are not needed, and may be cells of its data.
  if (kind == CsvReader::Header::keyed) keys.insert(keys.end(), {"level", "diagnosis", "class", "target"});
  std::ranges::copy(eye_picture_columns(), std::back_inserter(keys));
  CsvReader table(path, keys, kind);
  std::vector<std::size_t> columns;
  columns.reserve(given.size());
  for (const auto& [role, name] : given) columns.push_back(table.required_column(name));
  for (std::size_t i = 0; i < given.size(); ++i) give_role(table, columns[i], given[i].first);
  return table;
}

std::optional<CsvReader> with_pictures_named(CsvReader table) {
  if (table.column("video") || table.column("extractor"))
    return table.column("image") ? std::optional(table) : std::nullopt;
  for (const char* name : kPictureColumns) {
    if (const auto column = table.column("image") ? std::nullopt : table.column(name))
      table.rename(*column, "image");
  }
  if (std::optional<CsvReader> by_eye = with_a_row_for_each_eye(table)) return by_eye;
  return table.column("image") ? std::optional(std::move(table)) : std::nullopt;
}

void name_the_answer(CsvReader& table, const Question& question, const TableOptions& options,
                     std::span<const std::string> features) {
  // In a table of numbers, "level" may be a measure.
  const bool of_pictures = table.column("image") && features.empty();
  const auto is_feature = [&](const std::string& name) {
    return std::ranges::count(features, name, keyword) > 0;
  };
  if (!table.column("grade") && !table.column("label") && !table.column("finding") &&
      !table.column("decision")) {
    const bool on_a_scale = of_pictures || question.by_level;
    std::vector<std::size_t> found = columns_where(table, [&](const std::string& name) {
      return on_a_scale && names_a_scale(name) && !is_feature(name);
    });
    const bool is_scale = !found.empty();
    if (!is_scale)
      found = columns_where(table, [&](const std::string& name) {
        return (names_an_answer(name) || (on_a_scale && (name == "dr" || name == "retinopathy"))) &&
               !is_feature(name) && !question.asked.has(name);
      });
    if (found.size() > 1)
      throw Error(
          R"({0}: "{1}" and "{2}" could both hold the grades. Say which, as in --column "grade={1}".)",
          table.path().string(), table.header()[found[0]], table.header()[found[1]]);
    if (found.size() == 1)
      table.rename(found[0], is_scale || (question.by_level && holds_levels(table, found[0], question))
                                 ? "grade"
                                 : "label");
  }
  if (!options.positive.empty()) return apply_positive(table, options.positive);
  if (question.by_level && of_pictures) fold_into_grade(table);
}

void name_cases_by_id(CsvReader& table) {
  const auto column = table.column("id");
  if (!column || table.id_column({"case", "exam"}) || table.column("image") || table.column("video")) return;
  std::unordered_set<std::string> seen;
  bool own = true;
  table.for_each_row(
      [&](const CsvRow& row) { own = own && !row[column].empty() && seen.insert(row[column]).second; },
      [](const CsvRow&, const Error&) {});
  if (own) table.rename(*column, "case");
}

std::string columns_in_words(const CsvReader& table, const std::function<bool(const std::string&)>& is_used) {
  std::vector<std::string> used, unused;
  for (std::size_t column = 0; column < table.header().size(); ++column) {
    const std::string &name = table.header()[column], &written = table.written_name(column);
    if (written.empty()) continue;
    if (!is_used(keyword(name)))
      unused.push_back(written);
    else
      used.push_back(keyword(written) == keyword(name) ? written
                                                       : fmt::format(R"("{}" as {})", written, name));
  }
  constexpr std::size_t kMostNamed = 20;
  if (unused.size() > kMostNamed) unused.resize(kMostNamed), unused.emplace_back("...");
  return fmt::format("Columns used in {}: {}.{}", table.path().filename().string(), fmt::join(used, ", "),
                     unused.empty() ? "" : fmt::format(" Not used: {}.", fmt::join(unused, ", ")));
}

}  // namespace saccade
