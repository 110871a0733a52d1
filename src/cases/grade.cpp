#include "cases/grade.h"

#include <fmt/ranges.h>
#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "cases/findings.h"

namespace saccade {
namespace {

std::optional<int> whole_number(std::string_view text, int most) {
  const auto number = parse_number(text, true);
  if (!number || *number < 0 || *number > most || *number != std::floor(*number)) return std::nullopt;
  return static_cast<int>(*number);
}

std::optional<Grade> grade_on_scale(const std::string& word, const Question& question) {
  // "R1M1" has the complication too.
  const bool signs = !question.complication.empty() && word.starts_with('r') &&
                     (word.ends_with("m0") || word.ends_with("m1"));
  const std::string_view name = signs ? trimmed(std::string_view(word).substr(0, word.size() - 2)) : word;
  std::optional<Grade> span;
  for (int level = 0; level <= question.top_level(); ++level) {
    if (std::ranges::count(question.levels[level].spellings, name) > 0)
      span = Grade{span ? span->least : level, level, span.has_value()};
  }
  if (span && signs) span->signs = Grade::kSignsAsked | (word.ends_with('1') ? Grade::kComplication : 0);
  return span;
}

std::optional<Grade> grade_in_words(const std::string& word, const Question& question) {
  if (word == "normal" || word == "no") return Grade::binary(false, question);
  if (word == "suspect" || word == "yes") return Grade::binary(true, question);
  if (const std::optional<Grade> span = grade_on_scale(word, question)) return span;
  if (word == "ungradable" || word == "ungradeable") return Grade::ungradable();
  if (const auto level = whole_number(word.substr(0, 1), question.top_level())) {
    if (word.substr(1) == " or worse") return Grade{*level, 4};
    if (word.substr(1) == " or better") return Grade{0, *level};
    const int top = word.substr(1).starts_with(" to ")
                        ? whole_number(word.substr(5), question.top_level()).value_or(0)
                        : 0;
    if (top > *level) return Grade{*level, top, true};
  }
  return std::nullopt;
}

bool is_blank(const std::string& word) {
  return word.empty() || word == "na" || word == "n/a" || word == "nan";
}

/// Part of what it grades could not be graded.
bool has_gap(Grade grade) { return grade.least < grade.most && grade.most == 4 && !grade.is_label; }

}  // namespace

Grade Grade::binary(bool suspect, const Question& question) {
  return suspect ? Grade{question.refer_from, 4, true} : Grade{0, question.refer_from - 1, true};
}

std::optional<bool> Grade::refers_at(const Question& question) const {
  if (least >= question.refer_from) return true;
  if (most < question.refer_from) return false;
  return std::nullopt;
}

Grade Grade::with(Grade other) const {
  // Beside a level, a label stays one, or its range would pass for a part that could not be graded.
  const Grade worst{std::max(least, other.least), std::max(most, other.most)};
  const bool label =
      worst.least == worst.most ? is_label && other.is_label : !has_gap(*this) && !has_gap(other);
  const unsigned seen = (signs | other.signs) & (kComplication | kOtherDisease);
  return {worst.least, worst.most, label,
          static_cast<std::uint8_t>(seen | (signs & other.signs & kSignsAsked))};
}

std::string Grade::text() const {
  if (least == most) return std::to_string(least);
  if (least > 0) return "suspect";
  return most < 4 ? "normal" : "ungradable";
}

std::string Grade::exact_text(const Question& question) const {
  const bool plain = question.refer_from == 1;
  if (least == most) return is_label && plain && most == 0 ? "normal" : text();
  if (least == 0) return most == 4 ? text() : fmt::format("{} or better", most);
  if (most < 4) return fmt::format("{} to {}", least, most);
  return least == 1 && plain ? text() : fmt::format("{} or worse", least);
}

std::optional<Grade> parse_grade(std::string_view text, const Question& question) {
  const std::string word = keyword(text);
  if (const auto level = whole_number(word, question.top_level())) return Grade::exactly(*level);
  return grade_in_words(word, question);
}

GradeColumn::GradeColumn(const CsvReader& table, const Question& question)
    : table_(table), question_(question), grade_(table.column("grade")), label_(table.column("label")) {
  // As in an exported log.
  if (!question.complication.empty() && table.column("other disease") && table.column(question.complication))
    std::tie(complication_, other_disease_) =
        std::pair(table.column(question.complication), table.column("other disease"));
  if (const std::string& name = question.asked.name; !name.empty()) {
    finding_ = table.column("finding");
    if (!parse_number(name)) own_ = table.column(name);
  }
  // A model that learned from its own grades, or was measured against them, would seem perfect.
  if ((table.column("outcome") && table.column("urgency") && table.column("decision")) ||
      (table.column("p4") && table.column("p0") && table.column("status") && table.column("reason")))
    throw Error(
        R"({}: this is a result of Saccade's, and its column "grade" is the model's. Give a table of physicians' grades.)",
        table.path().string());
}

void GradeColumn::require() const {
  const auto is_there = [&](const std::string& name) { return table_.column(name).has_value(); };
  if (!grade_ && !label_ && !finding_ && std::ranges::none_of(question_.asked.all, is_there))
    throw Error(R"({}: there is no column named "grade" or "label".)", table_.path().string());
}

/// Where two things in one column could mean normal, one of them is likelier a third class, or no value.
void GradeColumn::check_spelling(const CsvRow& row, const std::string& word) const {
  const std::optional<double> number = parse_number(word, true);
  auto& [zero, minus_one, none, numeric] = spellings_;
  spellings_ = {zero || number == 0, minus_one || number == -1, none || word == "none", numeric || number};
  if (zero && minus_one)
    throw table_.fault(row,
                       "the labels have both 0 and -1. Use one for normal, and leave unknown ones empty.");
  if (none && numeric)
    throw table_.fault(row, R"("None" stands among numbers. Write 0 for normal, or leave the cell empty.)");
}

std::optional<Grade> GradeColumn::read(const CsvRow& row) const {
  std::optional<Grade> grade =
      question_.asked.name.empty() ? read_plain(row, grade_, label_) : read_finding(row);
  for (const auto& [column, sign] :
       {std::pair(complication_, Grade::kComplication), {other_disease_, Grade::kOtherDisease}}) {
    const std::string word = keyword(row[column]);
    if (!grade || is_blank(word)) continue;
    const bool seen = word == "yes" || word == "true" || word == "1";
    if (!seen && !names_no_finding(word))
      throw table_.fault(row, fmt::format(R"("{}" is neither yes nor no.)", row[column]));
    grade->signs |= (sign == Grade::kComplication ? Grade::kSignsAsked : 0) | (seen ? sign : 0);
  }
  return grade;
}

std::optional<Grade> GradeColumn::read_finding(const CsvRow& row) const {
  const Asked& asked = question_.asked;
  const auto answer = [&](bool suspect) { return Grade::binary(suspect, question_); };
  if (const std::string word = keyword(row[own_]); !is_blank(word))
    return word == "yes" || word == "no" ? answer(word == "yes") : read_plain(row, {}, own_);
  const auto known = [&](const std::string& word) { return asked.has(word); };
  const std::string& cell = row[is_blank(keyword(row[grade_])) ? label_ : grade_];
  // A class says of every finding whether it is there.
  if (const auto words = findings_in(cell);
      !words.empty() && row[finding_].empty() && std::ranges::all_of(words, known))
    return answer(std::ranges::count(words, asked.name) > 0);

  std::vector<std::string> about = findings_in(row[finding_]);
  const bool says_normal = std::erase_if(about, names_no_finding) > 0;
  const auto refuse = [&](std::string_view what, std::string_view fault) {
    return table_.fault(
        row, fmt::format(R"("{}" {}. The findings are {}.)", what, fault, fmt::join(asked.all, ", ")));
  };
  if (!std::ranges::all_of(about, known)) throw refuse(row[finding_], "is no finding here");
  if (!about.empty() && std::ranges::count(about, asked.name) == 0) return std::nullopt;
  if (!grade_ && !label_)
    return about.empty() && !says_normal ? std::nullopt : std::optional(answer(!about.empty()));
  if (names_no_finding(keyword(cell))) return answer(false);
  if (keyword(cell) == asked.name) return answer(true);
  std::optional<Grade> grade;
  try {
    grade = read_plain(row, grade_, label_);
  } catch (const Error&) {
    throw refuse(cell, "is neither a grade nor a finding");
  }
  if (grade && grade->least > 0 && about.empty() && !asked.alone)
    throw refuse(
        cell, R"(does not say of what. Write the finding's name, add a column "finding", or give --finding)");
  return grade;
}

std::optional<Grade> GradeColumn::read_plain(const CsvRow& row, std::optional<std::size_t> grade_column,
                                             std::optional<std::size_t> label_column) const {
  if (const std::string word = keyword(row[grade_column]); !is_blank(word)) {
    if (word != "-1") check_spelling(row, word);
    if (const auto grade = parse_grade(row[grade_column], question_)) return grade;
    throw table_.fault(row, fmt::format("\"{}\" is not a grade. Use 0-{}, normal, suspect or ungradable.",
                                        row[grade_column], question_.top_level()));
  }
  const std::string word = keyword(row[label_column]);
  if (is_blank(word) || word == "none") return std::nullopt;
  check_spelling(row, word);
  if (const auto label = whole_number(word, 1)) return Grade::binary(*label == 1, question_);
  if (parse_number(word, true) == -1) return Grade::binary(false, question_);
  if (word == "true" || word == "false") return Grade::binary(word == "true", question_);
  if (const auto grade = grade_in_words(word, question_)) return grade;
  const std::string cause = fmt::format(
      R"("{}" is not a label. Use 0 or 1, or name the column "grade" for 0-{}. --positive names a class that is suspect.)",
      row[label_column], question_.top_level());
  throw UnknownLabel("{}", table_.fault(row, cause).what());
}

}  // namespace saccade
