#pragma once

#include <optional>

#include "learn/learners/logistic.h"
#include "learn/model/pool.h"

namespace saccade {

/// Who in the pool is diseased, as far as the grades tell.
///
/// Graded cases are no random sample, so their own sensitivity says little. But they were chosen by their
/// features alone, so they do show how the chance of disease rises with the score. That curve is fitted to
/// their held-out scores, and carried over to the cases that nobody graded.
class Prevalence {
 public:
  /// `fit` has held-out scores for `examples`, and `scores` are its classifier's for the whole pool.
  /// Requires both classes.
  Prevalence(const Pool& pool, std::span<const Example> examples, const Fit& fit, std::vector<double> scores);

  /// For each case of the pool, how many diseased and healthy cases it is expected to stand for.
  [[nodiscard]] std::vector<std::array<double, 2>> expected_classes() const;

  /// The highest threshold, up to 0.5, that reaches `sensitivity` on the pool in four of five draws from the
  /// posterior. Cases that are referred anyway count as caught. It is lower still while the disease has been
  /// seen in few patients or videos, since that of the next may score lower than any of theirs.
  [[nodiscard]] float threshold(double sensitivity, std::uint64_t seed) const;

 private:
  struct Member {
    double score;
    float log_odds;  ///< Less the pool's mean.
    float weight;
    bool gradable;
    std::optional<bool> suspect;
    std::uint64_t group = 0;  ///< If it is graded.
  };

  static std::vector<Member> members_of(const Pool& pool, std::span<const Example> examples, const Fit& fit,
                                        std::vector<double> scores);
  static float centre_log_odds(std::vector<Member>& members);
  [[nodiscard]] LogisticPosterior fit_curve() const;
  [[nodiscard]] float chance(const Member& member, const Logistic& curve) const;
  [[nodiscard]] double lowered_for_few_groups(double threshold) const;

  std::vector<Member> members_;
  bool many_features_;
  double resolution_;
  float centre_;
  LogisticPosterior posterior_;
};

}  // namespace saccade
