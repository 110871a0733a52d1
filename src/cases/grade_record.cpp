#include "cases/grade_record.h"
#include "cases/parts.h"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <clocale>
#include <cwctype>

namespace saccade {

constexpr std::array<std::string_view, 7> kPurposeNames{"",        "",       "audit",  "second",
                                                        "dispute", "review", "arrival"};

Asking Asking::parse(const std::string& strategy_cell, std::string model) {
  const auto* named = std::ranges::find(kPurposeNames, strategy_cell);
  if (named == kPurposeNames.end()) return {Purpose::query, strategy_cell, std::move(model)};
  return {static_cast<Purpose>(named - kPurposeNames.begin()), "", std::move(model)};
}

std::string Asking::strategy_cell() const {
  return purpose == Purpose::query ? strategy
                                   : std::string(kPurposeNames.at(static_cast<std::size_t>(purpose)));
}

bool same_grader(std::string_view one, std::string_view other) {
  static const auto unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const auto letters = [](std::string_view name) {
    return boost::locale::conv::utf_to_utf<wchar_t>(name.data(), name.data() + name.size());
  };
  // By way of capitals, since two small letters may share one.
  const auto folded = [](wchar_t letter) {
    return unicode != nullptr ? towlower_l(towupper_l(letter, unicode), unicode) : towlower(letter);
  };
  return one == other || std::ranges::equal(letters(one), letters(other), {}, folded, folded);
}

Cells grade_log_cells(const std::vector<GradeRecord>& log, const Question& question) {
  Cells rows{{"case", "grade", "grader", "time", "strategy", "model", "blinded", "note", "eye", "photo"}};
  for (const GradeRecord& entry : log) {
    rows.push_back({entry.id, entry.asked.purpose == Purpose::arrival ? "" : entry.grade.exact_text(question),
                    entry.grader, entry.time, entry.asked.strategy_cell(), entry.asked.model,
                    entry.blinded ? "yes" : "no", entry.note, is_eye(entry.part) ? entry.part : "",
                    is_eye(entry.part) ? "" : entry.part});
  }
  if (std::ranges::any_of(log, [](const GradeRecord& entry) { return entry.grade.signs != 0; })) {
    rows[0].insert(rows[0].end(), {question.complication, "other_disease"});
    for (std::size_t row = 0; const GradeRecord& entry : log) {
      const auto answer = [&](Grade::Sign sign) {
        return entry.grade.has(sign) ? "yes" : entry.grade.signs != 0 ? "no" : "";
      };
      std::vector<std::string>& cells = rows[++row];
      cells.insert(cells.end(), {answer(Grade::kComplication), answer(Grade::kOtherDisease)});
    }
  }
  if (question.asked.name.empty()) return rows;
  for (std::vector<std::string>& row : rows)
    row.push_back(&row == rows.data() ? "finding" : question.asked.name);
  return rows;
}

}  // namespace saccade
