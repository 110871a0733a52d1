#include "cases/verdict.h"

#include <unordered_set>

#include "base/csv_writer.h"
#include "base/text.h"

namespace saccade {

void override_with(Grade grade, const Question& question, Verdict& verdict) {
  if (verdict.status == Status::unreadable) return;
  if (const std::optional<bool> refers = grade.refers_at(question)) {
    verdict = {verdict.id, verdict.score, *refers, Status::ok,
               fmt::format("{}: {}", kByPhysician, grade.exact_text(question))};
  } else if (grade.is_ungradable_at(question)) {
    verdict = {verdict.id, verdict.score, true, Status::ungradable, "ungradable: graded so by a physician"};
  }
}

std::string verdicts_csv(std::span<const Verdict> verdicts) {
  std::string text = csv_line({"case", "score", "decision", "reason"});
  for (const Verdict& verdict : verdicts) {
    text += csv_line({verdict.id, verdict.score ? fmt::format("{}", *verdict.score) : "",
                      verdict.suspect ? "suspect" : "normal", verdict.reason});
  }
  return text;
}

std::vector<Verdict> read_verdicts(const CsvReader& table) {
  const std::size_t id = table.required_column("case");
  const std::size_t score = table.required_column("score");
  const std::size_t decision = table.required_column("decision");
  const std::optional<std::size_t> reason = table.column("reason");
  std::vector<Verdict> verdicts;
  std::unordered_set<std::string> seen;
  table.for_each_row([&](const CsvRow& row) {
    const std::string word = keyword(row[decision]);
    Verdict verdict{row[id], table.number(row[score]), word == "suspect", Status::ok, row[reason]};
    if (!seen.insert(row[id]).second)
      throw table.fault(row, fmt::format("case \"{}\" stands twice.", row[id]));
    if (!verdict.score && !row[score].empty())
      throw table.fault(row, fmt::format("\"{}\" is not a score.", row[score]));
    if (word != "suspect" && word != "normal") {
      throw table.fault(row, fmt::format("\"{}\" is not a decision. Use suspect or normal.", row[decision]));
    }
    if (!verdict.score) verdict.status = Status::unreadable;
    for (const Status status : {Status::ungradable, Status::unreadable}) {
      if (keyword(verdict.reason).starts_with(name_of(status))) verdict.status = status;
    }
    verdicts.push_back(std::move(verdict));
  });
  return verdicts;
}

}  // namespace saccade
