#include "app/report/experiment_results.h"

#include <algorithm>

#include "base/csv_writer.h"

namespace saccade {
namespace {

/// Table 2 of Sánchez et al. (2010): the training size and the AUC of experiments 1 to 6.
constexpr std::array<std::array<const char*, 2>, 6> kPublished{{{"7500", "0.884"},
                                                                {"1200", "0.875"},
                                                                {"1200", "0.689"},
                                                                {"200", "0.856"},
                                                                {"500", "0.831"},
                                                                {"1000", "0.837"}}};

ResultRow numbered(ResultRow row, std::size_t experiment) {
  if (row.learner != kKnnLearner.name || experiment > kPublished.size()) return row;
  row.experiment = std::to_string(experiment);
  row.paper_size = kPublished[experiment - 1][0];
  row.paper_auc = kPublished[experiment - 1][1];
  return row;
}

ResultRow row_of(const Curve& curve, const ExperimentResults& results) {
  const Method& method = curve.arm.method;
  ResultRow row{.source = results.site,
                .sampling = method.strategy,
                .learner = method.learner,
                .test = results.test,
                .runs = curve.runs.size(),
                .curve = &curve};
  if (curve.first_not_worse) {
    row.size = curve.first_not_worse->size.mean;
    row.auc = curve.first_not_worse->auc;
  }
  constexpr std::array kPaperOrder{"uncertainty", "bagging", "random"};
  return numbered(row, 4 + (std::ranges::find(kPaperOrder, curve.arm.name) - kPaperOrder.begin()));
}

std::string cell(std::optional<double> value) { return value ? fmt::format("{:.6g}", *value) : ""; }

void append(std::vector<std::string>& cells, const std::optional<Spread>& spread) {
  cells.push_back(spread ? cell(spread->mean) : "");
  cells.push_back(spread ? cell(spread->sd) : "");
}

}  // namespace

ResultRow row_of(const Reference& reference, const ExperimentResults& results) {
  using Kind = Reference::Kind;
  const std::string& other = results.other.empty() ? results.site : results.other;
  ResultRow row{.source = reference.kind == Kind::whole_pool ? results.site : other,
                .sampling = "all",
                .learner = reference.learner,
                .test = results.test,
                .runs = reference.runs,
                .size = reference.size,
                .auc = reference.auc};
  if (reference.kind == Kind::cross_validation)
    std::tie(row.sampling, row.test) = std::pair("ten folds", other);
  if (reference.kind == Kind::shipped)
    std::tie(row.source, row.sampling, row.learner) = std::tuple("none", "none", "shipped");
  return numbered(row, 1 + static_cast<std::size_t>(reference.kind));
}

std::vector<ResultRow> result_rows(const ExperimentResults& results) {
  std::vector<ResultRow> rows;
  for (const Reference& reference : results.references) rows.push_back(row_of(reference, results));
  for (const Curve& curve : results.curves) rows.push_back(row_of(curve, results));
  std::ranges::stable_sort(
      rows, {}, [](const ResultRow& row) { return std::pair(row.experiment.empty(), row.experiment); });
  return rows;
}

std::string results_csv(const ExperimentResults& results) {
  std::string text =
      csv_line({"experiment", "training_source", "sampling", "learner", "test_set", "runs", "size", "auc",
                "auc_sd", "whole_pool_auc", "first_size_within_0.02", "paper_size", "paper_auc"});
  for (const ResultRow& row : result_rows(results)) {
    std::vector cells{row.experiment,           row.source,    row.sampling, row.learner, row.test,
                      std::to_string(row.runs), cell(row.size)};
    append(cells, row.auc);
    const Curve* curve = row.curve;
    cells.insert(cells.end(),
                 {curve != nullptr ? cell(curve->whole_auc.mean) : "",
                  curve != nullptr && curve->first_close ? cell(curve->first_close->size.mean) : "",
                  row.paper_size, row.paper_auc});
    text += csv_line(cells);
  }
  return text;
}

std::string curves_csv(const ExperimentResults& results) {
  std::string text =
      csv_line({"method", "size", "runs", "auc", "auc_sd", "whole_pool_auc", "p_value", "difference_low",
                "sensitivity", "sensitivity_sd", "specificity", "specificity_sd"});
  for (const Curve& curve : results.curves) {
    for (const CurvePoint& point : curve.points) {
      std::vector cells{curve.arm.name, cell(point.size.mean), std::to_string(curve.runs.size())};
      append(cells, point.auc);
      cells.insert(cells.end(), {cell(curve.whole_auc.mean), cell(point.beside_whole.p_value()),
                                 cell(point.beside_whole.low())});
      append(cells, point.sensitivity);
      append(cells, point.specificity);
      text += csv_line(cells);
    }
  }
  return text;
}

std::string runs_csv(const ExperimentResults& results) {
  std::string text = csv_line({"method", "run", "size", "suspects", "auc", "whole_pool_auc", "sensitivity",
                               "specificity", "stop_size", "stop_auc"});
  for (const Curve& curve : results.curves) {
    for (std::size_t i = 0; i < curve.runs.size(); ++i) {
      const Run& run = curve.runs[i];
      for (const Measurement& one : run.curve) {
        text += csv_line(
            {curve.arm.name, std::to_string(i + 1), std::to_string(one.size), std::to_string(one.suspects),
             cell(one.auc), cell(run.whole_auc), cell(one.sensitivity), cell(one.specificity),
             run.stop ? std::to_string(run.stop->size) : "", run.stop ? cell(run.stop->auc) : ""});
      }
    }
  }
  return text;
}

std::string roc_csv(const ExperimentResults& results) {
  std::string text = csv_line(
      {"experiment", "training_source", "sampling", "learner", "false_positive_rate", "sensitivity"});
  for (const Reference& reference : results.references) {
    const ResultRow row = row_of(reference, results);
    for (const RocPoint& point : reference.roc)
      text += csv_line({row.experiment, row.source, row.sampling, row.learner,
                        cell(point.false_positive_rate), cell(point.sensitivity)});
  }
  return text;
}

}  // namespace saccade
