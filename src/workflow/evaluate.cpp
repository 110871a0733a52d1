#include "workflow/evaluate.h"

#include <fmt/format.h>
#include <unordered_set>

#include "base/text.h"
#include "cases/grade_sheet.h"
#include "extract/catalogue.h"
#include "sources/truth.h"
#include "workflow/run_record.h"

namespace saccade {

namespace {

/// A grade under a photograph's name goes to the exam that holds it, as the run's photos.csv says.
void regroup(std::map<std::string, GradedCase>& grades, const std::filesystem::path& photos,
             std::span<const Verdict> verdicts) {
  if (std::error_code ignored; !is_regular_file(photos, ignored)) return;
  std::unordered_set<std::string_view> scored;
  for (const Verdict& verdict : verdicts) scored.insert(verdict.id);
  const CsvReader table(photos, {"image"});
  const auto image = table.column("image"), exam = table.column("exam");
  table.for_each_row([&](const CsvRow& row) {
    const std::string name = without_extension(row[image]);
    if (scored.contains(name) || !scored.contains(row[exam]) || !grades.contains(name)) return;
    const GradedCase given = grades.extract(name).mapped();
    GradedCase& graded = grades.try_emplace(row[exam], given).first->second;
    graded.grade = graded.grade.with(given.grade);
  });
}

}  // namespace

Evaluation evaluate(const EvaluateOptions& options, Observer& observer) {
  const std::vector<Verdict> verdicts = read_verdicts(CsvReader(options.scores, {"score"}));
  const RecordedRun run = read_run_record(options.scores.parent_path() / "run.json").value_or(RecordedRun());
  const Question question =
      extractor_catalogue()
          .task_of(run.extractor, {}, options.refer_at.empty() ? run.refer_at : options.refer_at)
          .question;
  auto grades = read_grades(options.grades, question, options.by);
  if (!run.extractor.empty()) regroup(grades, options.scores.parent_path() / "photos.csv", verdicts);
  if (verdicts.empty()) throw Error("{}: there are no scores.", options.scores.string());
  if (grades.empty()) throw Error("{}: there are no grades.", options.grades.string());

  std::vector<Outcome> outcomes;
  std::map<std::string, std::vector<Outcome>> parts;
  for (const Verdict& verdict : verdicts) {
    const auto found = grades.find(verdict.id);
    if (found == grades.end()) continue;
    const GradedCase& graded = found->second;
    outcomes.push_back(outcome_of(verdict, graded.grade, graded.group, question));
    if (!options.by.empty())
      parts[fmt::format("{} = {}", options.by, fmt::join(graded.subgroups, "+"))].push_back(outcomes.back());
  }
  const Performance all = measure_performance(outcomes);
  if (all.cases == 0) {
    throw Error(R"({} grades no case of {}. Its ids look like "{}", and the scores' like "{}".)",
                options.grades.string(), options.scores.string(), grades.begin()->first, verdicts.front().id);
  }
  const auto mention = [&](std::size_t count, std::string_view why) {
    if (count > 0) observer.notice({"skipped", fmt::format("Left out {} {}.", counted(count, "case"), why)});
  };
  mention(verdicts.size() - all.cases, "with a score and no grade");
  mention(grades.size() - all.cases, "with a grade and no score");
  mention(all.cases - all.diseased - all.healthy,
          "from all but the ungradable rate, since the grade does not decide disease");
  const auto physicians = std::ranges::count_if(
      verdicts, [](const Verdict& verdict) { return verdict.reason.starts_with(kByPhysician); });
  if (physicians > 0)
    observer.notice({"figures", fmt::format("A study's grades decided {}, which flatters these figures.",
                                            counted(physicians, "case"))});

  Evaluation evaluation{question, {{"all", all}}};
  for (const auto& [name, part] : parts) evaluation.subgroups.emplace_back(name, measure_performance(part));
  return evaluation;
}

}  // namespace saccade
