#include "learn/model/threshold.h"

#include <tbb/parallel_for.h>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "learn/learners/odds.h"
#include "learn/measure/groups.h"
#include "learn/measure/quantile.h"

namespace saccade {
namespace {

// logit P(disease) = centre + a * log_odds + b,   a ~ N(kSlope, kSlopeSpread^2),  b ~ N(0, kShiftSpread^2).
constexpr float kSlope = 1;
constexpr float kSlopeSpread = 0.5F;
constexpr double kShiftSpread = 3;

constexpr std::size_t kDraws = 200;
constexpr std::size_t kCautiousDraw = kDraws / 5;
/// With this many suspect grades, their own scores count as much as the curve, which may be the wrong shape.
constexpr float kEvenTrust = 30;
// How far the next group's disease may score under that of g graded groups: this many spreads, over g.
constexpr double kShiftOfNextGroup = 2;
/// No other group was there to hold out, so the scores are those of cases whose neighbours trained.
constexpr double kShiftAfterOneGroup = 6;
/// So many features part one group's classes with hardly any spread, whatever the next group is like. Its
/// disease then scores as low as this share of the way from the normal cases' median to the diseased ones'.
constexpr std::size_t kManyFeatures = 500;
constexpr double kShareAfterOneGroup = 0.2;

}  // namespace

Prevalence::Prevalence(const Pool& pool, std::span<const Example> examples, const Fit& fit,
                       std::vector<double> scores)
    : members_(members_of(pool, examples, fit, std::move(scores))),
      many_features_(pool.cases.rows.width() >= kManyFeatures),
      resolution_(fit.classifier->resolution()),
      centre_(centre_log_odds(members_)),
      posterior_(fit_curve()) {}

std::vector<Prevalence::Member> Prevalence::members_of(const Pool& pool, std::span<const Example> examples,
                                                       const Fit& fit, std::vector<double> scores) {
  for (std::size_t i = 0; i < examples.size(); ++i) scores[examples[i].place] = fit.held_out[i];
  const double resolution = fit.classifier->resolution();
  std::vector<Member> members;
  for (std::size_t i = 0; i < pool.size(); ++i) {
    members.push_back({scores[i], static_cast<float>(logit(scores[i], resolution)),
                       static_cast<float>(pool.ungraded_weight), pool.gradable[i], std::nullopt});
  }
  for (const Example& example : examples) {
    members[example.place].weight = example.weight * example.alike;
    members[example.place].suspect = example.suspect;
    members[example.place].group = pool.groups[example.place];
  }
  return members;
}

float Prevalence::centre_log_odds(std::vector<Member>& members) {
  double sum = 0;
  double weight = 0;
  for (const Member& member : members) {
    sum += member.weight * member.log_odds;
    weight += member.weight;
  }
  const auto centre = static_cast<float>(sum / weight);
  for (Member& member : members) member.log_odds -= centre;
  return centre;
}

LogisticPosterior Prevalence::fit_curve() const {
  std::vector<float> tilts, offsets, labels, weights;
  for (const Member& member : members_) {
    if (!member.suspect) continue;
    tilts.push_back(kSlopeSpread * member.log_odds);
    offsets.push_back(centre_ + kSlope * member.log_odds);
    labels.push_back(*member.suspect ? 1 : 0);
    weights.push_back(member.weight);
  }
  return {Rows(1, tilts),
          labels,
          {.bias_penalty = 1 / (kShiftSpread * kShiftSpread), .offsets = offsets, .weights = weights}};
}

float Prevalence::chance(const Member& member, const Logistic& curve) const {
  return sigmoid(centre_ + (kSlope + kSlopeSpread * curve.w[0]) * member.log_odds + curve.b);
}

std::vector<std::array<double, 2>> Prevalence::expected_classes() const {
  const Logistic curve = posterior_.mode();
  std::vector<std::array<double, 2>> classes;
  for (const Member& member : members_) {
    const double p = chance(member, curve);
    classes.push_back({member.weight * p, member.weight * (1 - p)});
  }
  return classes;
}

double Prevalence::lowered_for_few_groups(double threshold) const {
  std::vector<std::uint64_t> diseased;
  std::array<std::vector<float>, 2> classes;
  for (const Member& member : members_) {
    if (!member.suspect) continue;
    classes[*member.suspect ? 1 : 0].push_back(member.log_odds);
    if (*member.suspect) diseased.push_back(member.group);
  }
  std::vector<float> deviations;
  for (const std::vector<float>& log_odds : classes) {
    const float median = quantile_of(log_odds, 0.5);
    for (const float one : log_odds) deviations.push_back(std::abs(one - median));
  }
  constexpr double kSpreadPerDeviation = 1.4826;
  double usual = quantile_of(deviations, 0.5);
  if (usual == 0)  // most votes are unanimous
    usual = std::reduce(deviations.begin(), deviations.end()) / static_cast<double>(deviations.size());
  const double spread = kSpreadPerDeviation * usual;
  const double groups = effective_groups(diseased);
  // The draws allow for as many cases as there are. This is the rest: nothing if each is its own group.
  const double allowance = (groups < 1.5 ? kShiftAfterOneGroup : kShiftOfNextGroup) * spread *
                           (1 / groups - 1 / static_cast<double>(diseased.size()));
  if (allowance <= 0) return threshold;
  double lowered = sigmoid(logit(threshold, resolution_) - allowance);
  if (groups < 1.5 && many_features_)
    lowered = std::min<double>(
        lowered, sigmoid(centre_ + std::lerp(quantile_of(classes[0], 0.5), quantile_of(classes[1], 0.5),
                                             kShareAfterOneGroup)));
  return lowered < resolution_ ? 0 : lowered;  // a score of 0 says no more than the resolution
}

float Prevalence::threshold(double sensitivity, std::uint64_t seed) const {
  std::vector<Member> rising = members_;
  std::ranges::stable_sort(rising, {}, &Member::score);
  const auto suspects = static_cast<float>(std::ranges::count(rising, true, &Member::suspect));
  const float trust = suspects / (suspects + kEvenTrust);

  // The Bayesian bootstrap gives each group with disease an exponential weight. Lot 0 is that of normal
  // cases.
  std::unordered_map<std::uint64_t, std::uint32_t> lot_of_group;
  std::vector<std::uint32_t> lot_of(rising.size());
  for (std::size_t i = 0; i < rising.size(); ++i) {
    if (rising[i].suspect == true)
      lot_of[i] = lot_of_group.try_emplace(rising[i].group, lot_of_group.size() + 1).first->second;
  }
  const auto threshold_for = [&](const Logistic& curve, std::span<const float> lots) {
    std::vector<float> diseased(rising.size());
    for (std::size_t i = 0; i < rising.size(); ++i) {
      const float mass = chance(rising[i], curve);
      diseased[i] = rising[i].weight * (rising[i].suspect ? mass + trust * (lots[lot_of[i]] - mass) : mass);
    }
    double spare =
        (1 - sensitivity) * std::reduce(diseased.begin(), diseased.end(), 0.0, std::plus<double>());
    std::size_t first_referred = 0;
    for (; first_referred + 1 < rising.size(); ++first_referred) {
      spare -= rising[first_referred].gradable ? diseased[first_referred] : 0;
      if (spare <= 0) break;
    }
    return rising[first_referred].score;
  };

  Random random(seed);
  std::vector<double> thresholds(kDraws);
  constexpr std::size_t kAtOnce = 20;  // drawn in turn, and then weighed on all cores
  static_assert(kDraws % kAtOnce == 0);
  for (std::size_t first = 0; first < kDraws; first += kAtOnce) {
    std::vector<Logistic> curves;
    Rows lots(lot_of_group.size() + 1, kAtOnce);
    for (std::size_t draw = 0; draw < kAtOnce; ++draw) {
      curves.push_back(posterior_.draw(random));
      for (float& lot : lots[draw].subspan(1)) lot = -std::log(1 - random.uniform());
    }
    tbb::parallel_for(std::size_t{0}, kAtOnce, [&](std::size_t draw) {
      thresholds[first + draw] = threshold_for(curves[draw], lots[draw]);
    });
  }
  std::ranges::nth_element(thresholds, thresholds.begin() + kCautiousDraw);
  // A case that is likelier diseased than not is never cleared, even if the sensitivity allows it.
  return rounded_down(std::min(lowered_for_few_groups(thresholds[kCautiousDraw]), 0.5));
}

}  // namespace saccade
