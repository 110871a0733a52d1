#include "learn/model/site_model.h"

#include <algorithm>
#include <unordered_set>

#include "learn/learners/odds.h"
#include "learn/measure/quantile.h"
#include "learn/measure/roc.h"
#include "learn/model/decide.h"
#include "learn/model/threshold.h"

namespace saccade {
namespace {

/// With this many graded groups, the threshold has come all the way from the shipped model's to the site's.
constexpr double kGroupsToLeaveShipped = 50;

std::vector<double> scores_of_pool(const Pool& pool, std::span<const Example> examples, const Fit& fit) {
  if (fit.fitted.empty()) return score_all(*fit.classifier, pool.cases);
  std::vector<double> scores(pool.size());
  for (std::size_t i = 0; i < examples.size(); ++i) scores[examples[i].place] = fit.fitted[i];
  const std::vector<std::uint32_t> others = ungraded_places(pool, examples);
  for (std::size_t i = 0; const double score : score_all(*fit.classifier, pool.cases.at(others)))
    scores[others[i++]] = score;
  return scores;
}

/// The threshold that refers as many of the pool as the shipped model does.
double threshold_to_match(const StartingModel& start, const Pool& pool, const std::vector<double>& scores) {
  const auto cleared = std::ranges::count_if(
      pool.cases.start, [&](float log_odds) { return sigmoid(log_odds) < start.threshold(); });
  return quantile_of(scores, static_cast<double>(cleared) / static_cast<double>(pool.size()));
}

/// Moves the threshold from the shipped model's by a small step for each group, so that no grade swings it.
void ease_from_shipped(const Trainer& trainer, const Training& training, SiteModel& site) {
  const std::unordered_set groups(training.groups.begin(), training.groups.end());
  const double way = static_cast<double>(groups.size()) / kGroupsToLeaveShipped;
  if (way >= 1) return;
  const double from = threshold_to_match(trainer.task.start.value(), trainer.pool, site.scores);
  site.model.threshold = rounded_down(std::lerp(std::min(from, 0.5), site.model.threshold, way * way));
  site.easing = true;
}

}  // namespace

SiteModel fit_site_model(const Trainer& trainer, std::span<const Example> examples,
                         const std::optional<Familiarity>& known) {
  SiteModel site{Model::untaught(trainer.task)};
  Model& model = site.model;
  model.preparation = trainer.tuning.preparation;
  if (examples.empty()) return site;
  trainer.retune(examples);
  const Fit fit = trainer.advance(examples, HoldOut::yes);
  site.facts = fit.facts;
  site.scores = scores_of_pool(trainer.pool, examples, fit);
  std::optional<Prevalence> prevalence;
  if (ClassCounts(examples).rarer() > 0)
    site.expected_classes = prevalence.emplace(trainer.pool, examples, fit, site.scores).expected_classes();

  const Training training = trainer.training(examples);
  const bool few = training.groups_of_rarer_class() < kLeastForThreshold;
  if (trainer.task.start) {
    model.doubt = few ? Doubt::few_grades : doubt_about(training, fit);
    if (model.doubt == Doubt::none && expected_auc(site.scores, site.expected_classes) < kLeastUsefulAuc)
      model.doubt = Doubt::no_signal;
    if (model.doubt != Doubt::none) return site;
  }

  model.learner = trainer.learner.name;
  model.classifier = fit.classifier;
  model.familiarity = known ? *known : Familiarity(trainer.pool, trainer.task.profile.telling_columns);
  model.provisional = few;
  if (prevalence) model.threshold = prevalence->threshold(trainer.method.sensitivity, trainer.method.seed);
  if (trainer.task.start) ease_from_shipped(trainer, training, site);
  return site;
}

bool grades_refute_flags(std::span<const Case> graded, std::span<const Example> examples, Model model) {
  constexpr std::size_t kLeastGroups = 10;
  if (model.provisional) return false;
  model.threshold = 2;  // the score has learned from these very grades
  model.flags_refuted = false;
  const std::vector<Verdict> with_flags = decide(graded, model);
  model.flags_refuted = true;
  const std::vector<Verdict> without = decide(graded, model);
  std::unordered_set<std::string_view> groups;
  for (std::size_t i = 0; i < graded.size(); ++i) {
    if (with_flags[i].suspect == without[i].suspect) continue;
    if (examples[i].suspect) return false;
    groups.insert(graded[i].group);
  }
  return groups.size() >= kLeastGroups;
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
