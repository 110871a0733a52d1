#include "cases/eye_rows.h"

#include <fmt/format.h>
#include <algorithm>
#include <regex>

#include "base/text.h"

namespace saccade {
namespace {

constexpr std::array kSides{"left", "right"};
using Sides = std::array<std::size_t, 2>;

/// The columns whose names are a side before or after one of these words.
std::optional<Sides> columns_for_each_eye(const CsvReader& table, const std::string& words) {
  std::array<std::vector<std::size_t>, 2> found;
  const std::regex pattern(
      fmt::format("(left|os|right|od)(?: eye)? ?(?:{0})|(?:{0}) ?(left|os|right|od)(?: eye)?", words));
  for (std::size_t column = 0; column < table.header().size(); ++column) {
    const std::string name = keyword(table.header()[column]).substr(0, 60);
    std::smatch parts;
    if (!std::regex_match(name, parts, pattern)) continue;
    const std::string side = parts[parts[1].matched ? 1 : 2];
    found[side == "left" || side == "os" ? 0 : 1].push_back(column);
  }
  return found[0].size() == 1 && found[1].size() == 1 ? std::optional(Sides{found[0][0], found[1][0]})
                                                      : std::nullopt;
}

/// ODIR's readers wrote phrases. An eye with none about diabetes has grade 0, unless they doubted it or could
/// not see.
std::string grade_of_keywords(const std::string& cell) {
  const std::string text = keyword(cell);
  const auto says = [&](std::initializer_list<const char*> phrases) {
    return std::ranges::any_of(phrases,
                               [&](const char* phrase) { return text.find(phrase) != std::string::npos; });
  };
  if (text.empty() ||
      says({"suspected diabetic", "suspicious diabetic", "suspected moderate", "laser spot"})) {
    if (!says({"proliferative"}) || says({"suspected moderate"})) return "";
  }
  if (says({"proliferative diabetic"}) && !says({"non proliferative diabetic", "nonproliferative diabetic"}))
    return "4";
  if (says({"severe non"})) return "3";
  if (says({"moderate non"})) return "2";
  if (says({"mild non"})) return "1";
  if (says({"diabetic retinopathy"})) return "1 or worse";
  return says({"low image quality", "image offset", "anterior segment", "us image"}) ? "ungradable" : "0";
}

/// The left eye's columns become those of the picture and the grade, and the right eye's grade that of the
/// eye.
struct EyeColumns {
  Sides grades;
  Sides pictures;  ///< The same twice, if each row has one picture.
  bool in_keywords;

  [[nodiscard]] bool one_picture() const { return pictures[0] == pictures[1]; }

  void split(const CsvReader& table, const CsvRow& row, std::vector<CsvRow>& rows) const {
    const std::array graded{!is_missing(keyword(row[grades[0]])), !is_missing(keyword(row[grades[1]]))};
    if (one_picture() && graded[0] && graded[1])
      throw table.fault(
          row, "both eyes have a grade, but there is one picture. Choose a column with --column grade=NAME.");
    for (std::size_t side = 0; side < 2; ++side) {
      if (one_picture() ? graded[1] != (side == 1) : row[pictures[side]].empty() && !graded[side]) continue;
      CsvRow& own = rows.emplace_back(row);
      own.cells.resize(table.header().size());
      own.cells[pictures[0]] = row[pictures[side]];
      own.cells[grades[0]] = in_keywords ? grade_of_keywords(row[grades[side]]) : row[grades[side]];
      own.cells[grades[1]] = !one_picture() || graded[side] ? kSides[side] : "";
    }
  }
};

std::optional<EyeColumns> eye_columns(const CsvReader& table) {
  // ODIR's two columns of pictures stand just before those of its keywords.
  if (const auto words = columns_for_each_eye(table, "diagnostic keywords");
      words && std::ranges::min(*words) >= 2)
    return EyeColumns{*words, {(*words)[0] - 2, (*words)[1] - 2}, true};
  const auto grades = columns_for_each_eye(table, "(?:dr |retinopathy )?(?:grade|level)");
  if (!grades) return std::nullopt;
  if (const auto pictures = columns_for_each_eye(table, "image|photo|file|img"))
    return EyeColumns{*grades, *pictures, false};
  const auto image = table.column("image");
  return image ? std::optional(EyeColumns{*grades, {*image, *image}, false}) : std::nullopt;
}

}  // namespace

const std::vector<std::string>& eye_picture_columns() {
  static const std::vector<std::string> names{"left image", "left photo",     "left file",
                                              "image left", "left eye image", "left diagnostic keywords"};
  return names;
}

std::optional<CsvReader> with_a_row_for_each_eye(const CsvReader& table) {
  if (table.column("grade") || table.column("label")) return std::nullopt;
  const std::optional<EyeColumns> columns = eye_columns(table);
  if (!columns) return std::nullopt;
  std::vector<CsvRow> rows;
  table.for_each_row([&](const CsvRow& row) { columns->split(table, row, rows); });
  std::vector<std::string> header;
  header.reserve(table.header().size());
  for (std::size_t column = 0; column < table.header().size(); ++column)
    header.push_back(table.written_name(column));
  for (const auto& [left, right] : {columns->grades, columns->pictures}) {
    if (left != right) header[left].append(R"(" and ")").append(std::exchange(header[right], ""));
  }
  CsvReader result(table.path(), header, std::move(rows));
  for (std::size_t column = 0; column < header.size(); ++column) {
    const std::string name = keyword(table.header()[column]);
    result.rename(column, name == "image" || name == "eye" || column == columns->pictures[1]
                              ? ""
                              : table.header()[column]);
  }
  result.rename(columns->pictures[0], "image");
  result.rename(columns->grades[0], "grade");
  result.rename(columns->grades[1], "eye");
  return result;
}

}  // namespace saccade
