#include <tbb/global_control.h>

#include "app/cli/labelled_input.h"
#include "app/cli/open_study.h"
#include "app/cli/result_folder.h"
#include "app/cli/terminal.h"
#include "app/report/incremental_page.h"
#include "core/table/text.h"

namespace saccade {
namespace {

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

}  // namespace

ExitStatus incremental(const ExperimentOptions& options) {
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, options.batch.threads);
  refuse_to_overwrite(options);
  const ResultFolder folder(options.batch.output, kExperimentResults);
  Loader loader(options.batch);
  const Labelled cases = loader.load(options.site).value();
  const Method method = with_options({}, options.method);
  const IncrementalOptions protocol{options.parts[0], options.parts[1], options.parts[2],
                                    options.runs.value_or(5)};
  IncrementalResults results;
  {
    Progress progress("Running", protocol.runs);
    results = run_incremental(loader.task, cases, method, protocol, [&] { progress.advance(); });
  }
  const std::string description = fmt::format(
      "{}, {} of them suspect. Each of {} {}: {} to start, {} added one at a time, and {} to test.",
      counted(cases.size(), "case"), cases.suspects(), counted(protocol.runs, "run"),
      results.whole_videos ? "draws videos" : "deals the groups into parts", protocol.start_parts,
      protocol.added_parts, protocol.test_parts);
  write_file(folder.draft("results.csv"), results_csv(results));
  write_file(folder.draft("runs.csv"), runs_csv(results));
  write_file(folder.draft("experiment.html"), incremental_page(results, description, method.seed));
  write_file(folder.draft("experiment.json"),
             experiment_record(options, loader.task, method, {{"parts", options.parts}}));
  folder.publish();
  print_table(results);
  if (!results.converged)
    say("The solver did not converge in some fits. Scale the features, or lower the cost.");
  say(fmt::format("Open {}", (options.batch.output / "experiment.html").string()));
  return loader.status;
}

}  // namespace saccade
