#pragma once

#include "cases/case.h"
#include "learn/model/trainer.h"

namespace saccade {

/// Fewer patients or videos than this in either class do not support a threshold.
constexpr std::size_t kLeastForThreshold = 5;
/// Under this estimated AUC, a model hardly tells suspect from normal.
constexpr double kLeastUsefulAuc = 0.65;

struct SiteModel {
  Model model;
  std::vector<double>
      scores;  ///< Of the pool, by the classifier that the grades make, even if it is in doubt.
  /// For each case of the pool, how many diseased and healthy cases it is expected to stand for. Empty
  /// until both classes have been graded.
  std::vector<std::array<double, 2>> expected_classes;
  Facts facts;
  bool easing = false;  ///< The threshold is still on its way from the shipped model's.
};

/// The classifier and its threshold. With no examples, or with a Doubt about them, that is the shipped model,
/// if there is one, with the correction that the pool calls for. Requires no more examples than the learner
/// takes. `known` is the pool's Familiarity, if that is known already.
[[nodiscard]] SiteModel fit_site_model(const Trainer& trainer, std::span<const Example> examples,
                                       const std::optional<Familiarity>& known = {});

/// Whether graders called normal every case that only a flag refers, in ten groups at least. A camera can
/// raise a flag for nothing. `graded` are the cases of `examples`.
[[nodiscard]] bool grades_refute_flags(std::span<const Case> graded, std::span<const Example> examples,
                                       Model model);

struct QualityGrade {
  float quality;
  bool gradable;  ///< As the grader judged.
};

/// The quality under which graders mostly gave up, or 0 if they did not: the mark that best parts these
/// exams, all of which Saccade had passed.
[[nodiscard]] float least_gradable_quality(std::vector<QualityGrade> exams);

}  // namespace saccade
