#include "research/experiment/paper.h"

#include <mutex>
#include <set>

#include "base/text.h"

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
             const std::vector<Arm>& arms, ExperimentResults& results, Observer& observer) {
  std::vector<std::string> learners;
  std::size_t steps = 0;
  for (const Arm& arm : arms) {
    if (std::ranges::count(learners, arm.method.learner) == 0) learners.push_back(arm.method.learner);
    steps += options.curves ? arm.runs : 0;
  }
  const ReferenceOptions wanted{learners, options.runs.value_or(10), !options.curves || other};
  steps += (wanted.cross_validate ? learners.size() * wanted.runs : 0);
  std::size_t done = 0;
  std::mutex progress_mutex;
  const auto advance = [&] {
    const std::scoped_lock lock(progress_mutex);
    observer.progress("Running", ++done, steps);
  };
  const std::set<std::size_t> sizes(options.sizes.begin(), options.sizes.end());
  if (options.curves)
    results.curves = learning_curves(
        setting, arms, sizes.empty() ? paper_sizes() : std::vector(sizes.begin(), sizes.end()), advance);
  results.references = references(setting, other, wanted, advance);
  observer.progress("", 0, 0);
}

}  // namespace

ExperimentResults run_paper_experiment(const ExperimentOptions& options, Loader& loader, Observer& observer) {
  Setting setting{.prevalence = options.prevalence};
  setting.site = loader.load(options.site).value();
  setting.test = loader.load(options.test);
  const std::optional<Labelled> other = loader.load(options.other);
  setting.task = loader.task;
  setting.shared = options.method.over({}).resolved(setting.task);
  ExperimentResults results{
      .site = name_of(options.site, options),
      .test = setting.test ? name_of(options.test, options) : "half of " + name_of(options.site, options),
      .other = name_of(options.other, options),
      .seed = setting.shared.seed};
  results.description = describe(results, setting, other);
  run_all(options, setting, other, arms_of(options, setting.shared), results, observer);
  return results;
}

}  // namespace saccade
