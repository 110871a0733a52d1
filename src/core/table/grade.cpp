#include "core/table/grade.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/table/text.h"

namespace saccade {
namespace {

std::optional<int> whole_number(std::string_view text, int most) {
  const auto number = parse_number(text, true);
  if (!number || *number < 0 || *number > most || *number != std::floor(*number)) return std::nullopt;
  return static_cast<int>(*number);
}

std::optional<Grade> grade_in_words(const std::string& word, ReferralLine line) {
  static const std::map<std::string, int> levels{
      {"none", 0},      {"no dr", 0},       {"mild", 1},          {"mild npdr", 1},       {"mild dr", 1},
      {"moderate", 2},  {"moderate dr", 2}, {"moderate npdr", 2}, {"severe", 3},          {"severe npdr", 3},
      {"severe dr", 3}, {"pdr", 4},         {"proliferative", 4}, {"proliferative dr", 4}};
  if (const auto found = levels.find(word); found != levels.end()) return Grade::exactly(found->second);
  if (word == "normal" || word == "suspect") return Grade::binary(word == "suspect", line);
  if (word == "ungradable" || word == "ungradeable") return Grade::ungradable();
  if (const auto level = whole_number(word.substr(0, 1), 4)) {
    if (word.substr(1) == " or worse") return Grade{*level, 4};
    if (word.substr(1) == " or better") return Grade{0, *level};
  }
  return std::nullopt;
}

bool is_blank(const std::string& word) {
  return word.empty() || word == "na" || word == "n/a" || word == "nan";
}

}  // namespace

std::string_view name_of(ReferralLine line) { return line == ReferralLine::any ? "any" : "moderate"; }

Grade Grade::binary(bool suspect, ReferralLine line) {
  const int level = static_cast<int>(line);
  return suspect ? Grade{level, 4, true} : Grade{0, level - 1, true};
}

std::optional<bool> Grade::refers_at(ReferralLine line) const {
  if (least >= static_cast<int>(line)) return true;
  if (most < static_cast<int>(line)) return false;
  return std::nullopt;
}

Grade Grade::with(Grade other) const {
  return {std::max(least, other.least), std::max(most, other.most), is_label && other.is_label};
}

std::string Grade::text() const {
  if (least == most) return std::to_string(least);
  if (least > 0) return "suspect";
  return most < 4 ? "normal" : "ungradable";
}

std::string Grade::exact_text(ReferralLine line) const {
  const bool plain = line == ReferralLine::any;
  if (least == most) return is_label && plain && most == 0 ? "normal" : text();
  if (least == 0) return most == 4 ? text() : fmt::format("{} or better", most);
  return least == 1 && plain ? text() : fmt::format("{} or worse", least);
}

std::optional<Grade> parse_grade(std::string_view text, ReferralLine line) {
  const std::string word = keyword(text);
  if (const auto level = whole_number(word, 4)) return Grade::exactly(*level);
  return grade_in_words(word, line);
}

GradeColumn::GradeColumn(const CsvReader& table, ReferralLine line)
    : table_(table), line_(line), grade_(table.column("grade")), label_(table.column("label")) {}

void GradeColumn::require() const {
  if (!grade_ && !label_)
    throw Error(R"({}: there is no column named "grade" or "label".)", table_.path().string());
}

std::optional<Grade> GradeColumn::read(const CsvRow& row) const {
  if (const std::string word = keyword(row[grade_]); !is_blank(word)) {
    if (const auto grade = parse_grade(row[grade_], line_)) return grade;
    throw table_.fault(
        row, fmt::format("\"{}\" is not a grade. Use 0-4, normal, suspect or ungradable.", row[grade_]));
  }
  const std::string word = keyword(row[label_]);
  if (is_blank(word)) return std::nullopt;
  if (const auto label = whole_number(word, 1)) return Grade::binary(*label == 1, line_);
  if (parse_number(word, true) == -1) return Grade::binary(false, line_);
  if (word == "true" || word == "false") return Grade::binary(word == "true", line_);
  if (const auto grade = grade_in_words(word, line_)) return grade;
  throw table_.fault(
      row,
      fmt::format("\"{}\" is not a label. Use 0 or 1, or name the column \"grade\" for 0-4.", row[label_]));
}

}  // namespace saccade
