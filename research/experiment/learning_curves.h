#pragma once

#include <functional>

#include "research/experiment/simulation.h"

// Experiments 4 to 6 of Sánchez et al. (2010), and the same for Saccade's own method.
namespace saccade {

/// Where a run's pool and test come from.
struct Setting {
  Task task;
  Labelled site;
  std::optional<Labelled> test;  ///< If there is none, each run tests on its own half of the site's groups.
  std::optional<double> prevalence;  ///< Of the pool. The test is never thinned.
  Method shared;                     ///< The scaling, the seed and the SVM's choices, for every method.

  /// The same for every method. Throws Error if the test lacks a class.
  [[nodiscard]] Split split(std::size_t run) const;
  /// `shared`, with the run's own seed.
  [[nodiscard]] Method for_run(std::size_t run) const;
};

/// One way to choose cases and learn from them.
struct Arm {
  std::string name;
  Method method;  ///< Resolved.
  std::size_t runs;
  bool in_batches;  ///< As a study does it, and not one query at a time.
};

/// 10, 20, ..., 100, 200, ..., 1000, 2000, ..., 6000.
[[nodiscard]] std::vector<std::size_t> paper_sizes();

/// Over runs.
struct Spread {
  double mean = 0;
  double sd = 0;

  static Spread of(std::span<const double> values);
};

struct CurvePoint {
  Spread size;
  Spread auc;
  /// The runs' mean difference from the whole pool, with their mean variance: they share their cases, so
  /// together they know no more than one test does.
  AucDifference beside_whole;
  std::optional<Spread> sensitivity;
  std::optional<Spread> specificity;

  static CurvePoint of(std::span<const Measurement> runs);
};

struct Curve {
  static constexpr double kTolerableLoss = 0.02;

  Arm arm;
  std::vector<Run> runs;
  std::vector<CurvePoint> points;
  Spread whole_auc;
  /// The paper's optimum: the first point that is not significantly worse than the whole pool, at 0.05
  /// divided by the number of points. A small test passes almost any size.
  std::optional<CurvePoint> first_not_worse;
  /// The first point whose 95% interval rules out a loss of kTolerableLoss. A small test passes none.
  std::optional<CurvePoint> first_close;
  std::optional<CurvePoint> stop;  ///< Over the runs that stopped.
  std::size_t stopped_runs = 0;

  static Curve of(Arm arm, std::vector<Run> runs);
};

/// One curve for each arm, at those of the rising `sizes` that every run's pool reaches. The result does not
/// depend on the number of threads. `run_done` is called once for each run of each arm, from any thread.
[[nodiscard]] std::vector<Curve> learning_curves(const Setting& setting, std::span<const Arm> arms,
                                                 std::vector<std::size_t> sizes,
                                                 const std::function<void()>& run_done);

}  // namespace saccade
