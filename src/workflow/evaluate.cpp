#include "workflow/evaluate.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unordered_set>

#include "base/text.h"
#include "cases/findings.h"
#include "cases/grade_sheet.h"
#include "cases/label_table.h"
#include "cases/photo_index.h"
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
  PhotoIndex index;
  table.for_each_row([&](const CsvRow& row) { index.add({row[image], row[exam]}); });
  std::map<std::string, GradedCase> regrouped;
  for (auto& [id, given] : grades) {
    const std::vector<PhotoIndex::Entry> found =
        scored.contains(id) ? std::vector<PhotoIndex::Entry>() : index.find(id);
    const std::string& holder = found.size() == 1 ? found[0].exam : id;
    if (given.group == id) given.group = holder;
    GradedCase& graded = regrouped.try_emplace(holder, given).first->second;
    graded.grade = graded.grade.with(given.grade);
    graded.subgroups.merge(given.subgroups);
  }
  grades = std::move(regrouped);
}

/// The time between two frames of each video, as the run's videos.csv says.
std::map<std::string, double> frame_seconds(const std::filesystem::path& videos) {
  std::map<std::string, double> seconds;
  if (std::error_code ignored; !is_regular_file(videos, ignored)) return seconds;
  const CsvReader table(videos, {"video"});
  const auto video = table.column("video"), rate = table.column("frame rate");
  table.for_each_row(
      [&](const CsvRow& row) { seconds[row[video]] = 1 / table.number(row[rate]).value_or(NAN); });
  return seconds;
}

EventFigures events_of(std::span<const Verdict> verdicts, const std::map<std::string, GradedCase>& grades,
                       const Question& question, const std::filesystem::path& videos) {
  const std::map<std::string, double> seconds = frame_seconds(videos);
  std::vector<JudgedFrame> frames;
  for (const Verdict& verdict : verdicts) {
    Frame frame = Frame::parse(verdict.id);
    if (seconds.contains(frame.video)) frame.seconds = frame.number * seconds.at(frame.video);
    const auto found = grades.find(verdict.id);
    frames.push_back({frame, verdict.suspect,
                      found == grades.end() ? std::nullopt : found->second.grade.refers_at(question)});
  }
  return measure_events(frames);
}

Evaluation evaluate_finding(const EvaluateOptions& options, const CsvReader& scores, const Asked& asked,
                            Observer& observer) {
  const std::vector<Verdict> verdicts = read_verdicts(scores, asked.name);
  const RecordedRun run = read_run_record(options.scores.parent_path() / "run.json").value_or(RecordedRun());
  const Task task = extractor_catalogue().task_of(run.extractor, {},
                                                  options.refer_at.empty() ? run.refer_at : options.refer_at);
  const Question question = task.question.about(asked);
  std::string columns;
  auto grades = read_grades(options.grades, question, options.by, options.tables, &columns);
  if (!columns.empty()) observer.step(columns);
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
  if (task.profile.source == Source::frames)
    evaluation.events = events_of(verdicts, grades, question, options.scores.parent_path() / "videos.csv");
  return evaluation;
}

}  // namespace

std::vector<Evaluation> evaluate(const EvaluateOptions& options, Observer& observer) {
  const CsvReader scores(options.scores, {"score"});
  std::vector<std::string> names;
  for (const std::string& column : scores.header()) {
    if (scores.column("finding") && column.starts_with("score_"))
      names.push_back(keyword(column.substr(column.find('_') + 1)));
  }
  Asked asked{keyword(options.finding), names, names.size() <= 1 || !options.finding.empty()};
  if (!asked.name.empty() && !asked.has(asked.name))
    throw Error(R"({}: there are no scores for "{}".)", options.scores.string(), options.finding);
  if (!names.empty()) {
    CsvReader labels =
        open_table(options.grades, {"case", "exam", "image", "video", "label"}, options.tables);
    name_the_answer(labels, {}, options.tables);
    std::ranges::copy(classes_in(labels), std::back_inserter(asked.all));
  }
  if (names.empty() || !asked.name.empty()) names = {asked.name};
  std::vector<Evaluation> evaluations;
  evaluations.reserve(names.size());
  for (const std::string& name : names)
    evaluations.push_back(evaluate_finding(options, scores, {name, asked.all, asked.alone}, observer));
  return evaluations;
}

}  // namespace saccade
