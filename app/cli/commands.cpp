#include "app/cli/commands.h"

#include "app/cli/terminal.h"
#include "app/report/audit_report.h"
#include "app/report/figures.h"
#include "app/report/record.h"
#include "app/report/study_status.h"
#include "jobs/cluster.h"
#include "workflow/backup.h"

namespace saccade {

ExitStatus run(const Printout& command, const Context& /*context*/) {
  std::fputs(command.text.c_str(), command.status == kDone ? stdout : stderr);
  return command.status;
}

ExitStatus run(const ScreenCommand& command, const Context& context) {
  ReportFolder folder(command.report);
  const Tally tally = screen(command, context, folder).tally;
  context.observer.step(fmt::format("Open {}", (command.report.folder / "report.html").string()));
  return tally.unreadable > 0 ? kSomeUnreadable : kDone;
}

ExitStatus run(const FeaturesCommand& command, const Context& context) {
  if (command.output.empty()) throw Error("the output file has no name.");
  return any_unreadable(features(command, command.output, context).cases) ? kSomeUnreadable : kDone;
}

ExitStatus run(const InspectOptions& command, const Context& context) {
  for (const std::string& line : inspect(command, context)) fmt::print("{}\n", line);
  return kDone;
}

static void print_table(const Evaluation& evaluation) {
  std::size_t width = 0;
  for (const auto& subgroup : evaluation.subgroups) width = std::max(width, subgroup.first.size());
  const auto print_row = [&](const auto&... cells) {
    fmt::print("{1:<{0}}  {2:>6}  {3:>8}  {4:>7}  {5:<19}  {6:<19}  {7:<19}  {8}\n", width, cells...);
  };
  fmt::print("Disease: {}. Intervals are 95%.\n\n", evaluation.question.line().meaning);
  print_row("", "cases", "diseased", "healthy", "AUC", "sensitivity", "specificity", "ungradable rate");
  for (const auto& [name, figures] : evaluation.subgroups) {
    print_row(printable(name), figures.cases, figures.diseased, figures.healthy, in_words(figures.auc),
              in_words(figures.sensitivity), in_words(figures.specificity),
              in_words(figures.ungradable_rate));
  }
  if (evaluation.events) fmt::print("\n{}\n", evaluation.events->in_words());
}

ExitStatus run(const EvaluateCommand& command, const Context& context) {
  const std::vector<Evaluation> evaluations = evaluate(command, context.observer);
  Json all = json_of(evaluations.front());
  for (const Evaluation& one : evaluations) {
    if (!one.question.asked.name.empty()) all["findings"][one.question.asked.name] = json_of(one);
    if (!command.json && &one != evaluations.data()) fmt::print("\n");
    if (!command.json) print_table(one);
  }
  if (command.json) fmt::print("{}\n", json_text(all, 2));
  return kDone;
}

ExitStatus run(const AddOptions& command, const Context& context) {
  return add(command, context) ? kSomeUnreadable : kDone;
}

ExitStatus run(const SetOptions& command, const Context& context) {
  set(command, context);
  return kDone;
}

ExitStatus run(const StudyCommand& command, const Context& context) {
  using enum StudyCommand::Verb;
  const std::unique_ptr<Store> store = open_study(command.study, context);
  store->choose_finding(command.finding);
  Observer& observer = context.observer;
  const auto report = [&](const Overview& overview) { return validation_report(overview, command.study); };
  if (command.verb == next)
    fmt::print("{}",
               marked_for_excel(csv_text(saccade::next(*store, command.count, command.audit, observer))));
  if (command.verb == teach)
    saccade::teach(
        *store,
        [&](const Question& question) {
          return GradeSheet::read(command.sheet, question, GradeSheet::Use::teach, "", command.tables);
        },
        command.grader, observer);
  if (command.verb == status)
    fmt::print("{}\n", command.json ? json_text(status_json(*store), 2) : status_text(*store));
  if (!command.results.empty()) export_results(*store, command.results, context);
  if (command.verb == backup) back_up(*store, command.copy, observer);
  if (command.verb == export_files && (command.results.empty() || command.files != ExportOptions()))
    export_study(*store, command.files, report, context);
  if (command.verb == remove) saccade::remove(*store, command.cases, observer);
  return kDone;
}

ExitStatus run(const RelayCommand& command, const Context& context) {
  relay_jobs(command.service, context);
  return kDone;
}

}  // namespace saccade
