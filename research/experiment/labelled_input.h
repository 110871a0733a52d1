#pragma once

#include "research/experiment/split.h"
#include "workflow/batch.h"
#include "workflow/method_options.h"

namespace saccade {

// What the experiments share.

/// Labelled cases: inputs, and a table of grades if they bring none.
struct LabelledInput {
  std::vector<std::filesystem::path> inputs;
  std::filesystem::path grades;
};

struct ExperimentOptions {
  Batch batch;  ///< Without paths.
  LabelledInput site;
  LabelledInput test;
  LabelledInput other;
  MethodOptions method;
  bool curves = true;
  std::vector<std::string> methods{"uncertainty", "bagging", "random", "saccade"};
  std::vector<std::size_t> sizes;
  std::optional<std::size_t> runs;
  std::optional<double> prevalence;
  std::array<std::size_t, 3> parts{2, 3, 2};  ///< Of the incremental protocol: to start, to add and to test.
};

/// Reads the sets of an experiment, which must all have the same features.
class Loader {
 public:
  Loader(Batch batch, const Context& context) : batch_(std::move(batch)), context_(context) {}

  /// Nothing if there are no inputs. Throws Error unless both classes are there.
  std::optional<Labelled> load(const LabelledInput& input);

  Task task;
  bool unreadable = false;

 private:
  Batch batch_;
  const Context& context_;
};

}  // namespace saccade
