#pragma once

#include "learn/model/trainer.h"

namespace saccade {

/// Fewer of either class than this do not support a threshold.
constexpr std::size_t kLeastForThreshold = 5;

struct SiteModel {
  Model model;
  std::vector<double> scores;  ///< Of the pool.
  /// For each case of the pool, how many diseased and healthy cases it is expected to stand for. Empty
  /// until both classes have been graded.
  std::vector<std::array<double, 2>> expected_classes;
  Facts facts;
};

/// The classifier and its threshold. With no examples that is the shipped model, if there is one, with the
/// correction that the pool calls for. Requires no more examples than the learner takes.
[[nodiscard]] SiteModel fit_site_model(const Trainer& trainer, std::span<const Example> examples);

struct QualityGrade {
  float quality;
  bool gradable;  ///< As the grader judged.
};

/// The quality under which graders mostly gave up, or 0 if they did not: the mark that best parts these
/// exams, all of which Saccade had passed.
[[nodiscard]] float least_gradable_quality(std::vector<QualityGrade> exams);

}  // namespace saccade
