#include <tbb/global_control.h>

#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "app/report/experiment_results.h"
#include "app/report/incremental_page.h"
#include "app/report/result_folder.h"
#include "app/report/study_status.h"
#include "base/text.h"

namespace saccade {
namespace {

/// Those that either experiment writes, so that one replaces all of the other's.
constexpr std::array<std::string_view, 15> kExperimentResults{
    "results.csv",           "curves.csv",      "runs.csv",        "roc.csv",
    "learning-curves.svg",   "roc-curves.svg",  "threshold.svg",   "auc.svg",
    "average-precision.svg", "sensitivity.svg", "specificity.svg", "cases-kept.svg",
    "seconds.svg",           "experiment.html", "experiment.json"};

void write_page(const ResultFolder& folder, const std::string& page, const Charts& charts) {
  write_file(folder.draft("experiment.html"), page);
  for (const auto& [name, svg] : charts.files) write_file(folder.draft(name), svg);
}

void print_table(const ExperimentResults& results) {
  const auto print_row = [](const auto&... cells) {
    fmt::print("{:<10}  {:<15}  {:<11}  {:>11}  {:>5}  {:>12}  {:>11}  {}\n", cells...);
  };
  print_row("experiment", "learner", "sampling", "size", "AUC", "paper's size", "paper's AUC", "trained on");
  for (const ResultRow& row : result_rows(results)) {
    print_row(row.experiment, row.learner, row.sampling,
              row.size ? fmt::format("{:.0f}", *row.size) : "not reached",
              row.auc ? fmt::format("{:.3f}", row.auc->mean) : "", row.paper_size, row.paper_auc,
              printable(row.source));
  }
}

void print_table(const IncrementalResults& results) {
  fmt::print("step  method              kept    AUC  average precision  sensitivity  specificity  seconds\n");
  for (std::size_t step = 0; step < results.runs.front().size(); ++step) {
    for (std::size_t arm = 0; arm < kIncrementalArms.size(); ++arm) {
      const auto mean = [&](double StepResult::*value) { return results.spread(step, arm, value).mean; };
      fmt::print("{:<4}  {:<15}  {:>7.0f}  {:.3f}  {:>17.3f}  {:>11.3f}  {:>11.3f}  {:>7.3f}\n", step,
                 kIncrementalArms[arm], mean(&StepResult::cases_kept), mean(&StepResult::auc),
                 mean(&StepResult::average_precision), mean(&StepResult::sensitivity),
                 mean(&StepResult::specificity), mean(&StepResult::seconds));
    }
  }
}

/// Writes experiment.json, which is enough to run it again, and moves the results into place.
void publish(const ResultFolder& folder, const ExperimentOptions& options, const Task& task,
             const Json& own_options) {
  const Method method = options.method.over({});
  Json chosen{{"seed", method.seed},
              {"runs", options.runs ? Json(*options.runs) : Json()},
              {"refer_at", task.question.line().name},
              {"scaling", name_of(method.scaling)},
              {"sensitivity", method.sensitivity},
              {"svm", json_of(method.svm)}};
  chosen.update(own_options);
  const Json record{{"program", "saccade"},
                    {"version", SACCADE_VERSION},
                    {"extractor", task.profile.extractor},
                    {"site", options.site.inputs},
                    {"test", options.test.inputs},
                    {"other", options.other.inputs},
                    {"options", chosen}};
  write_file(folder.draft("experiment.json"), json_text(record, 2) + '\n');
  folder.publish();
}

void paper(const ExperimentOptions& options, Loader& loader, const ResultFolder& folder, Observer& observer) {
  const ExperimentResults results = run_paper_experiment(options, loader, observer);
  write_file(folder.draft("results.csv"), results_csv(results));
  write_file(folder.draft("roc.csv"), roc_csv(results));
  if (options.curves) write_file(folder.draft("curves.csv"), curves_csv(results));
  if (options.curves) write_file(folder.draft("runs.csv"), runs_csv(results));
  Charts charts;
  write_page(folder, experiment_page(results, charts), charts);
  const Method own = options.method.over({}).resolved(loader.task);
  publish(folder, options, loader.task,
          {{"prevalence", options.prevalence ? Json(*options.prevalence) : Json()},
           {"learner", own.learner},
           {"strategy", own.strategy},
           {"methods", options.methods},
           {"sizes", options.sizes}});
  print_table(results);
  observer.step(
      "The paper's figures come from its own 15,000 exams, so compare the pattern and not the level.");
  if (!results.curves.empty())
    observer.step(
        "A curve's size is the first that is not significantly worse than the whole pool. A small test set "
        "passes that too easily; "
        "results.csv also has the first size that rules out a loss of 0.02.");
}

void incremental(const ExperimentOptions& options, Loader& loader, const ResultFolder& folder,
                 Observer& observer) {
  const Labelled cases = loader.load(options.site).value();
  const Method method = options.method.over({});
  const IncrementalOptions protocol{options.parts[0], options.parts[1], options.parts[2],
                                    options.runs.value_or(5)};
  std::size_t done = 0;
  const IncrementalResults results = run_incremental(
      loader.task, cases, method, protocol, [&] { observer.progress("Running", ++done, protocol.runs); });
  observer.progress("", 0, 0);

  const std::string description = fmt::format(
      "{}, {} of them suspect. Each of {} {}: {} to start, {} added one at a time, and {} to test.",
      counted(cases.size(), "case"), cases.suspects(), counted(protocol.runs, "run"),
      results.whole_videos ? "draws videos" : "deals the groups into parts", protocol.start_parts,
      protocol.added_parts, protocol.test_parts);
  write_file(folder.draft("results.csv"), results_csv(results));
  write_file(folder.draft("runs.csv"), runs_csv(results));
  Charts charts;
  write_page(folder, incremental_page(results, description, method.seed, charts), charts);
  publish(folder, options, loader.task, {{"parts", options.parts}});
  print_table(results);
  observer.step(description +
                " The runs share their cases, so their spread understates the doubt about another site.");
  if (!results.converged)
    observer.notice(
        {"figures", "The solver did not converge in some fits. Scale the features, or lower the cost."});
}

}  // namespace

ExitStatus run(const ExperimentCommand& command, const Context& context) {
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, context.threads);
  ExperimentOptions options = command;
  if (options.site.inputs.empty())
    std::swap(options.site.inputs, options.other.inputs);  // one site is the one to test on
  for (const LabelledInput& input : {options.site, options.test, options.other}) {
    for (const std::string_view name : kExperimentResults) {
      refuse_to_overwrite(command.output / name, input.inputs);
      refuse_to_overwrite(command.output / name, {&input.grades, 1});
    }
  }
  const ResultFolder folder(command.output, kExperimentResults);
  Loader loader(options.batch, context);
  (command.incremental ? incremental : paper)(options, loader, folder, context.observer);
  context.observer.step(fmt::format("Open {}", (command.output / "experiment.html").string()));
  return loader.unreadable ? kSomeUnreadable : kDone;
}

}  // namespace saccade
