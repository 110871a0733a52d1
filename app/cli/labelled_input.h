#pragma once

#include "app/cli/commands.h"
#include "app/report/json_text.h"
#include "core/experiment/split.h"

// What the experiments share.
namespace saccade {

/// Those that either experiment writes, so that one replaces all of the other's.
constexpr std::array<std::string_view, 6> kExperimentResults{
    "results.csv", "curves.csv", "runs.csv", "roc.csv", "experiment.html", "experiment.json"};

/// Reads the sets of an experiment, which must all have the same features.
class Loader {
 public:
  explicit Loader(const BatchOptions& options);

  /// Nothing if there are no inputs. Throws Error unless both classes are there.
  std::optional<Labelled> load(const LabelledInput& input);

  Task task;
  ExitStatus status = kDone;

 private:
  const BatchOptions& options_;
  std::vector<Extractor> accepted_;
};

void refuse_to_overwrite(const ExperimentOptions& options);

/// experiment.json: enough to run it again. `more` are the experiment's own options.
[[nodiscard]] std::string experiment_record(const ExperimentOptions& options, const Task& task,
                                            const Method& method, const Json& more);

}  // namespace saccade
