#include "learn/model/site_model.h"

#include <algorithm>

#include "learn/learners/odds.h"
#include "learn/model/threshold.h"

namespace saccade {
namespace {

/// The highest threshold that refers all that the shipped model does.
float threshold_to_match(const StartingModel& start, const Pool& pool, std::span<const double> scores) {
  double lowest = 0.5;
  for (std::size_t i = 0; i < pool.size(); ++i) {
    if (sigmoid(pool.cases.start[i]) >= start.threshold() - 1e-6F) lowest = std::min(lowest, scores[i]);
  }
  return rounded_down(lowest);
}

}  // namespace

SiteModel fit_site_model(const Trainer& trainer, std::span<const Example> examples) {
  SiteModel site{Model::untaught(trainer.task)};
  site.model.preparation = trainer.tuning.preparation;
  if (examples.empty()) return site;
  trainer.retune(examples);
  const Fit fit = trainer.advance(examples, HoldOut::yes);
  site.facts = fit.facts;
  site.scores = score_all(*fit.classifier, trainer.pool.cases);

  Model& model = site.model;
  const ClassCounts counts(examples);
  model.learner = trainer.learner.name;
  model.classifier = fit.classifier;
  model.provisional = counts.rarer() < kLeastForThreshold;
  const std::optional<StartingModel>& start = trainer.task.start;
  model.threshold = start ? threshold_to_match(*start, trainer.pool, site.scores) : 0;
  if (counts.rarer() == 0) return site;

  const Prevalence prevalence(trainer.pool, examples, fit, site.scores);
  const float own = prevalence.threshold(trainer.method.sensitivity, trainer.method.seed);
  model.threshold = start && model.provisional ? std::min(own, model.threshold) : own;
  site.expected_classes = prevalence.expected_classes();
  return site;
}

float least_gradable_quality(std::vector<QualityGrade> exams) {
  constexpr int kLeastGain = 3;          // a stray grade or two must not send every exam back
  constexpr float kHighestMark = 0.95F;  // above this, quality is not why they gave up
  std::erase_if(exams, [](const QualityGrade& exam) { return exam.quality >= kHighestMark; });
  exams.push_back({kHighestMark, true});
  std::ranges::sort(exams, {}, &QualityGrade::quality);
  float mark = 0;
  int gain = 0;
  int best_gain = kLeastGain - 1;
  for (std::size_t i = 0; i + 1 < exams.size(); ++i) {
    gain += exams[i].gradable ? -1 : 1;
    if (gain <= best_gain || exams[i].quality == exams[i + 1].quality) continue;
    best_gain = gain;
    mark = (exams[i].quality + exams[i + 1].quality) / 2;
  }
  return mark;
}

}  // namespace saccade
