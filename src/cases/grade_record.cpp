#include "cases/grade_record.h"

#include <algorithm>

namespace saccade {

constexpr std::array<std::string_view, 6> kPurposeNames{"", "", "audit", "second", "dispute", "review"};

Asking Asking::parse(const std::string& strategy_cell, std::string model) {
  const auto* named = std::ranges::find(kPurposeNames, strategy_cell);
  if (named == kPurposeNames.end()) return {Purpose::query, strategy_cell, std::move(model)};
  return {static_cast<Purpose>(named - kPurposeNames.begin()), "", std::move(model)};
}

std::string Asking::strategy_cell() const {
  return purpose == Purpose::query ? strategy
                                   : std::string(kPurposeNames.at(static_cast<std::size_t>(purpose)));
}

Cells grade_log_cells(const std::vector<GradeRecord>& log, const Question& question) {
  Cells rows{{"case", "grade", "grader", "time", "strategy", "model", "blinded", "note"}};
  for (const GradeRecord& entry : log) {
    rows.push_back({entry.id, entry.grade.exact_text(question), entry.grader, entry.time,
                    entry.asked.strategy_cell(), entry.asked.model, entry.blinded ? "yes" : "no",
                    entry.note});
  }
  return rows;
}

}  // namespace saccade
