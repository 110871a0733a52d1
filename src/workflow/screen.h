#pragma once

#include <map>
#include "cases/events.h"
#include "learn/model/model.h"
#include "workflow/batch.h"

namespace saccade {

struct ScreenOptions {
  Batch batch;
  // With neither, the shipped model screens.
  std::filesystem::path study;
  std::filesystem::path model;
};

/// The next four add up to the first. Ungradable and unreadable cases are referred too.
struct Tally {
  std::size_t all = 0;
  std::size_t normal = 0;
  std::size_t suspect = 0;
  std::size_t ungradable = 0;
  std::size_t unreadable = 0;
  std::size_t urgent = 0;  ///< Among those that are referred.
};

struct ScreeningRun {
  ScreenOptions options;
  Model model;
  std::string model_source;  ///< Empty for the shipped model.
  std::string model_hash;
  Inputs inputs;
  std::vector<Verdict> verdicts;  ///< One for each case.
  Tally tally;
  std::string validation;  ///< What the study's audit shows of this model; empty if it shows nothing.
  std::vector<Notice> notices;
  std::map<std::string, double> thresholds;  ///< Of each named finding of the study.

  /// Places on the camera whose marks the model discounts.
  [[nodiscard]] std::size_t specks() const {
    return model.task.correction->faults(model.preparation.calibration);
  }
};

/// Where a run's results go besides the caller. This one keeps nothing.
class ResultSink {
 public:
  virtual ~ResultSink() = default;
  /// The run has its model and inputs. Returns where to keep work for resuming, if anywhere.
  virtual Journal* begin(const ScreeningRun& /*run*/, Wanted& /*wanted*/) { return nullptr; }
  virtual void photograph(const Photo& /*photo*/, const Described& /*described*/) {}
  virtual void finish(const ScreeningRun& /*run*/, const Context& /*context*/) {}
};

/// Scores and decides each case. A study's grades decide their own cases.
ScreeningRun screen(const ScreenOptions& options, const Context& context, ResultSink& sink);

}  // namespace saccade
