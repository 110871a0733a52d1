#include "learn/model/doubt.h"

#include <unordered_map>

#include "learn/learners/logistic.h"
#include "learn/learners/odds.h"

namespace saccade {
namespace {

// Logarithms of Bayes factors.
constexpr double kEvidenceOnShipped = 2.3;  ///< Ten to one, for it or against it.
constexpr double kEvidenceForSite =
    8;  ///< Held-out scores share their training, so luck carries them further.

/// The log Bayes factor of  logit P(suspect) = b + a x,  a ~ N(slope, 0.3^2),  over a = 0.
double evidence_for(float slope, std::vector<float> x, const Training& training) {
  constexpr float kSlopeSd = 0.3F;
  constexpr float kSurest = 5;  // one stray grade must not outweigh all others
  std::unordered_map<std::uint64_t, float> sizes;
  for (const std::uint64_t group : training.groups) ++sizes[group];
  std::vector<float> weights;
  for (const std::uint64_t group : training.groups) weights.push_back(1 / sizes[group]);
  const float centre = dot(x, weights) / static_cast<float>(sizes.size());
  std::vector<float> offsets;
  for (float& value : x) {
    value = std::clamp(value - centre, -kSurest, kSurest);
    offsets.push_back(slope * value);
    value *= kSlopeSd;
  }
  const LogisticPosterior sloped(Rows(1, x), training.labels, {.offsets = offsets, .weights = weights});
  const LogisticPosterior flat(Rows(1, x.size()), training.labels, {.weights = weights});
  return sloped.log_evidence() - flat.log_evidence();
}

}  // namespace

Doubt doubt_about(const Training& training, const Fit& fit) {
  constexpr float kUsualSlope = 0.9F;
  std::vector<float> held_out;
  for (const double score : fit.held_out)
    held_out.push_back(static_cast<float>(logit(score, fit.classifier->resolution())));
  const bool own_signal = evidence_for(kUsualSlope, held_out, training) > kEvidenceForSite;
  const double against = evidence_for(-kUsualSlope, training.cases.start, training);
  const double with = evidence_for(kUsualSlope, training.cases.start, training);
  if (against > with && against > (own_signal ? 0 : kEvidenceOnShipped)) return Doubt::against_shipped;
  return with > kEvidenceOnShipped || own_signal ? Doubt::none : Doubt::no_signal;
}

}  // namespace saccade
