#pragma once

#include "research/experiment/learning_curves.h"

// The experiment of Giritharan, Yuan and Liu: an SVM that learns batch by batch, beside one that is trained
// again on everything.
namespace saccade {

struct IncrementalOptions {
  std::size_t start_parts = 2;
  std::size_t added_parts = 3;  ///< One at each step.
  std::size_t test_parts = 2;
  std::size_t runs = 5;
};

constexpr std::array<std::string_view, 3> kIncrementalArms{"working set", "exact", "full retraining"};

/// One arm after one step, on the run's test.
struct StepResult {
  double cases;  ///< Graded so far.
  double sensitivity;
  double specificity;
  double auc;
  double average_precision;
  double cases_kept;
  double seconds;  ///< For the step, calibration included.
};

struct StepField {
  std::string_view name;
  double StepResult::*value;
};
constexpr std::array<StepField, 7> kStepFields{{{"cases", &StepResult::cases},
                                                {"sensitivity", &StepResult::sensitivity},
                                                {"specificity", &StepResult::specificity},
                                                {"auc", &StepResult::auc},
                                                {"average_precision", &StepResult::average_precision},
                                                {"cases_kept", &StepResult::cases_kept},
                                                {"seconds", &StepResult::seconds}}};

struct IncrementalResults {
  std::vector<std::vector<std::array<StepResult, 3>>> runs;  ///< By run, step (0 is the start) and arm.
  bool whole_videos = false;                                 ///< Each part was one video.
  bool converged = true;

  [[nodiscard]] Spread spread(std::size_t step, std::size_t arm, double StepResult::*value) const;
};

/// Each part is one video if there are enough; other groups are dealt into parts. All arms use the scaling of
/// the training parts, and the settings that `method` and the start give. Throws Error if no draw puts both
/// classes in the test.
[[nodiscard]] IncrementalResults run_incremental(const Task& task, const Labelled& cases,
                                                 const Method& method, const IncrementalOptions& options,
                                                 const std::function<void()>& run_done);

}  // namespace saccade
