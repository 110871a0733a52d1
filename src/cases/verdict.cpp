#include "cases/verdict.h"

#include <unordered_set>

#include "base/csv_writer.h"
#include "base/parallel_lines.h"
#include "base/text.h"
#include "cases/findings.h"

namespace saccade {

static void override_with_level(Grade grade, const Question& question, Verdict& verdict) {
  const std::optional<bool> refers = grade.refers_at(question);
  // A grade that allows an urgent level leaves the model's alarm standing, and so does a complication, of
  // which a level alone says nothing.
  const auto complicated = [](const Severity::Part& part) { return part.complication >= 0.5F; };
  const bool alarmed =
      verdict.action == Action::urgent &&
      (grade.most >= question.urgent_from || (verdict.severity && !grade.has(Grade::kSignsAsked) &&
                                              std::ranges::any_of(verdict.severity->parts, complicated)));
  const Action referral = grade.least >= question.urgent_from || alarmed ? Action::urgent : Action::refer;
  if (refers == true) verdict.action = referral;
  if (verdict.status == Status::unreadable) return;
  if (refers) {
    verdict.suspect = *refers;
    verdict.status = Status::ok;
    verdict.reason = fmt::format("{}: {}", kByPhysician, grade.exact_text(question));
    if (!*refers)
      verdict.action =
          verdict.severity && !verdict.severity->missing.empty() ? Action::incomplete : Action::clear;
  } else if (grade.is_ungradable_at(question)) {
    verdict.suspect = true;
    verdict.status = Status::ungradable;
    verdict.reason = "ungradable: graded so by a physician";
    verdict.action = std::min(verdict.action, Action::retake);
  }
}

void override_with(Grade grade, const Question& question, Verdict& verdict) {
  override_with_level(grade, question, verdict);
  for (const auto& [sign, action] :
       {std::pair(Grade::kComplication, Action::urgent), {Grade::kOtherDisease, Action::refer}}) {
    if (!grade.has(sign)) continue;
    verdict.suspect = true;
    verdict.action = std::min(verdict.action, action);
    verdict.reason.append("; a physician saw ")
        .append(sign == Grade::kComplication ? question.complication : "other disease");
  }
}

std::vector<VisitField> known_visit_fields(std::span<const Verdict> verdicts) {
  std::vector<VisitField> known;
  for (const VisitField& field : std::span(kVisitFields).first(kListedVisitFields)) {
    if (std::ranges::any_of(
            verdicts, [&](const Verdict& one) { return one.visit && !(*one.visit.*field.value).empty(); }))
      known.push_back(field);
  }
  return known;
}

std::string Verdict::findings_text() const {
  std::string text;
  for (const Found& one : findings) {
    if (one.suspect) text.append(text.empty() ? "" : "; ").append(one.name);
  }
  return text;
}

static std::string score_cell(std::optional<double> score) { return score ? fmt::format("{}", *score) : ""; }

static std::string verdict_lines(std::span<const Verdict> verdicts, bool graded,
                                 std::span<const VisitField> known) {
  std::string text;
  std::vector<std::string> cells;
  for (const Verdict& verdict : verdicts) {
    cells = {verdict.id, score_cell(verdict.score), verdict.suspect ? "suspect" : "normal", verdict.reason,
             std::string(name_of(verdict.action))};
    if (verdict.severity)
      cells.insert(cells.end(), {std::to_string(verdict.severity->level),
                                 fmt::format("{}", double{verdict.severity->urgency})});
    if (graded) cells.resize(7);
    if (!verdict.findings.empty()) cells.push_back(verdict.findings_text());
    for (const Verdict::Found& one : verdict.findings) cells.push_back(score_cell(one.score));
    for (const VisitField& field : known) cells.push_back(verdict.visit ? *verdict.visit.*field.value : "");
    text += csv_line(cells);
  }
  return text;
}

std::string verdicts_csv(std::span<const Verdict> verdicts) {
  const bool graded = any_severity(verdicts);
  std::vector<std::string> cells{"case", "score", "decision", "reason", "outcome"};
  if (graded) cells.insert(cells.end(), {"grade", "urgency"});
  if (!verdicts.empty() && !verdicts.front().findings.empty()) {
    cells.emplace_back("finding");
    for (const Verdict::Found& one : verdicts.front().findings) cells.push_back("score_" + one.name);
  }
  const std::vector<VisitField> known = known_visit_fields(verdicts);
  for (const VisitField& field : known) cells.emplace_back(field.name);
  std::string text = csv_line(cells);
  text.reserve(100 * verdicts.size());
  const auto lines_of = [&](std::size_t first, std::size_t last) {
    return verdict_lines(verdicts.subspan(first, last - first), graded, known);
  };
  constexpr std::size_t kLinesInAPart = 1000;
  make_lines_in_parallel(verdicts.size(), kLinesInAPart, lines_of,
                         [&](const std::string& part) { text += part; });
  return text;
}

std::vector<Verdict> read_verdicts(const CsvReader& table, const std::string& finding) {
  const std::size_t id = table.required_column("case");
  const std::size_t score = table.required_column(finding.empty() ? "score" : "score " + finding);
  const std::optional<std::size_t> found = finding.empty() ? std::nullopt : table.column("finding");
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
    if (found && verdict.status == Status::ok)
      verdict.suspect = std::ranges::count(findings_in(row[found]), finding) > 0;
    verdicts.push_back(std::move(verdict));
  });
  return verdicts;
}

}  // namespace saccade
