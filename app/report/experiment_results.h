#pragma once

#include "app/report/chart.h"
#include "research/experiment/paper.h"

namespace saccade {

/// A row of the paper's Table 2.
struct ResultRow {
  std::string experiment;  ///< The paper's number; empty for what it did not try.
  std::string source;
  std::string sampling;
  std::string learner;
  std::string test;
  std::size_t runs;
  std::optional<double> size;  ///< For a curve, the paper's optimum, if one is reached.
  std::optional<Spread> auc;
  std::string paper_size;
  std::string paper_auc;
  const Curve* curve = nullptr;
};

/// The paper's experiments in its order, and then the others.
[[nodiscard]] std::vector<ResultRow> result_rows(const ExperimentResults& results);
[[nodiscard]] ResultRow row_of(const Reference& reference, const ExperimentResults& results);

[[nodiscard]] std::string results_csv(const ExperimentResults& results);
[[nodiscard]] std::string curves_csv(const ExperimentResults& results);
[[nodiscard]] std::string runs_csv(const ExperimentResults& results);
[[nodiscard]] std::string roc_csv(const ExperimentResults& results);

/// One page with the tables and the plots, which needs no other file. Its plots are left in `charts`.
[[nodiscard]] std::string experiment_page(const ExperimentResults& results, Charts& charts);

}  // namespace saccade
