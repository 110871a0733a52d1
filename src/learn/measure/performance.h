#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cases/verdict.h"
#include "learn/measure/roc.h"

namespace saccade {

/// How one case was screened, and what was true.
struct Outcome {
  std::optional<double> score;
  bool referred = true;
  bool gradable = true;          ///< By the screening, not by the grader.
  std::optional<bool> diseased;  ///< Empty where the grade does not decide it.
  std::string group;
};

[[nodiscard]] inline Outcome outcome_of(const Verdict& verdict, Grade grade, const std::string& group,
                                        const Question& question) {
  return {verdict.score, verdict.suspect, verdict.status == Status::ok, grade.refers_at(question), group};
}

/// A figure is empty where no case bears on it.
struct Performance {
  std::size_t cases = 0;
  std::size_t diseased = 0;
  std::size_t healthy = 0;
  std::optional<Interval> auc;
  std::optional<Interval> sensitivity;
  std::optional<Interval> specificity;
  std::optional<Interval> positive_predictive_value;
  std::optional<Interval> negative_predictive_value;
  std::optional<Interval> referral_rate;
  std::optional<Interval> ungradable_rate;
  std::vector<RocPoint> roc;
};

/// Sensitivity and specificity are those of the decisions, so ungradable cases count as referred. For the
/// AUC, a case with no score ranks highest, as it is referred at any threshold.
[[nodiscard]] Performance measure_performance(std::span<const Outcome> outcomes);

}  // namespace saccade
