#include <fmt/format.h>
#include <tbb/global_control.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "app/cli/labelled_input.h"
#include "app/cli/open_study.h"
#include "app/cli/result_folder.h"
#include "app/cli/terminal.h"
#include "app/report/experiment_results.h"

#include "core/table/text.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

/// Its first file's name, and the folder's too if another set has that name.
std::string name_of(const LabelledInput& input, const ExperimentOptions& options) {
  if (input.inputs.empty()) return "";
  const fs::path path = fs::absolute(input.inputs.front()).lexically_normal();
  const auto namesakes = std::ranges::count_if(
      std::array{&options.site, &options.test, &options.other}, [&](const LabelledInput* set) {
        return !set->inputs.empty() && set->inputs.front().filename() == path.filename();
      });
  const fs::path name = namesakes > 1 || !path.has_filename()
                            ? path.parent_path().filename() / path.filename()
                            : path.filename();
  return name.string() + (input.inputs.size() > 1 ? " and more" : "");
}

std::vector<Arm> arms_of(const ExperimentOptions& options, const Method& own) {
  std::vector<Arm> arms;
  for (const std::string& name : options.methods) {
    if (std::ranges::count(arms, name, &Arm::name) > 0) continue;
    const std::size_t runs = options.runs.value_or(name == "random" ? 100 : 10);
    arms.push_back(name == "saccade" ? Arm{name, own, runs, true}
                                     : Arm{name, {std::string(kKnnLearner.name), name}, runs, false});
  }
  return arms;
}

std::string describe(const ExperimentResults& results, const Setting& setting,
                     const std::optional<Labelled>& other) {
  const auto counts = [](const Labelled& cases) {
    return fmt::format("{}, {} of them suspect", counted(cases.size(), "case"), cases.suspects());
  };
  const Split first = setting.split(0);
  std::string text = fmt::format("{}: {}. ", results.site, counts(setting.site));
  text += setting.test ? fmt::format("The test is {}. ", results.test)
                       : "Each run deals its groups into a pool and a test. ";
  if (setting.prevalence)
    text += fmt::format("Only the pool is thinned, to a prevalence of {:g}%. ", 100 * *setting.prevalence);
  text += fmt::format("The first run's pool has {}; its test {}.", counts(first.pool), counts(first.test));
  return other ? text + fmt::format(" The other site is {}: {}.", results.other, counts(*other)) : text;
}

void run_all(const ExperimentOptions& options, const Setting& setting, const std::optional<Labelled>& other,
             const std::vector<Arm>& arms, ExperimentResults& results) {
  std::vector<std::string> learners;
  std::size_t steps = 0;
  for (const Arm& arm : arms) {
    if (std::ranges::count(learners, arm.method.learner) == 0) learners.push_back(arm.method.learner);
    steps += options.curves ? arm.runs : 0;
  }
  const ReferenceOptions wanted{learners, options.runs.value_or(10), !options.curves || other};
  Progress progress("Running", steps + (wanted.cross_validate ? learners.size() * wanted.runs : 0));
  std::mutex progress_mutex;
  const auto advance = [&] {
    const std::scoped_lock lock(progress_mutex);
    progress.advance();
  };
  const std::set<std::size_t> sizes(options.sizes.begin(), options.sizes.end());
  if (options.curves)
    results.curves = learning_curves(
        setting, arms, sizes.empty() ? paper_sizes() : std::vector(sizes.begin(), sizes.end()), advance);
  results.references = references(setting, other, wanted, advance);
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

}  // namespace

ExitStatus experiment(const ExperimentOptions& options) {
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, options.batch.threads);
  refuse_to_overwrite(options);
  const ResultFolder folder(options.batch.output, kExperimentResults);

  Loader loader(options.batch);
  Setting setting{.site = loader.load(options.site).value(),
                  .test = loader.load(options.test),
                  .prevalence = options.prevalence};
  const std::optional<Labelled> other = loader.load(options.other);
  setting.task = loader.task;
  const Method own = with_options({}, options.method).resolved(setting.task);
  setting.shared = own;

  ExperimentResults results{
      .site = name_of(options.site, options),
      .test = setting.test ? name_of(options.test, options) : "half of " + name_of(options.site, options),
      .other = name_of(options.other, options),
      .seed = own.seed};
  results.description = describe(results, setting, other);
  run_all(options, setting, other, arms_of(options, own), results);

  write_file(folder.draft("results.csv"), results_csv(results));
  write_file(folder.draft("roc.csv"), roc_csv(results));
  if (options.curves) write_file(folder.draft("curves.csv"), curves_csv(results));
  if (options.curves) write_file(folder.draft("runs.csv"), runs_csv(results));
  write_file(folder.draft("experiment.html"), experiment_page(results));
  write_file(folder.draft("experiment.json"),
             experiment_record(options, setting.task, own,
                               {{"prevalence", setting.prevalence ? Json(*setting.prevalence) : Json()},
                                {"learner", own.learner},
                                {"strategy", own.strategy},
                                {"methods", options.methods},
                                {"sizes", options.sizes}}));
  folder.publish();
  print_table(results);
  say(fmt::format("Open {}", (options.batch.output / "experiment.html").string()));
  return loader.status;
}

}  // namespace saccade
