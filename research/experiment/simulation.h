#pragma once

#include "learn/measure/roc.h"
#include "learn/model/trainer.h"
#include "research/experiment/split.h"

namespace saccade {

/// How a model that learned from `size` cases did on the test.
struct Measurement {
  std::size_t size = 0;
  std::size_t suspects = 0;  ///< Among those cases.
  double auc = 0;
  AucDifference beside_whole;  ///< Beside the same learner with the whole pool.
  /// Of its decisions. The paper's methods set no threshold.
  std::optional<double> sensitivity;
  std::optional<double> specificity;
};

struct Run {
  std::vector<Measurement> curve;
  double whole_auc = 0;
  std::optional<Measurement> stop;  ///< Where the stopping rule first said so, if it did.
};

/// One site, whose graders are played by the labels. The pool alone decides the scaling.
class Simulation {
 public:
  /// `shared` gives the scaling, the seed and the SVM's choices.
  Simulation(const Task& task, const Split& split, const Method& shared);

  /// The test as the shipped model scores it. Requires that there is one.
  [[nodiscard]] std::vector<Scored> untaught() const;
  /// The test as a learner that knows the whole pool scores it.
  [[nodiscard]] const std::vector<Scored>& whole(const std::string& learner);

  /// The paper's way: one query at a time, and only the AUC.
  [[nodiscard]] Run learn_singly(Method method, std::span<const std::size_t> sizes);
  /// As a study does it: in batches, with a threshold and the stopping rule.
  [[nodiscard]] Run learn_in_batches(Method method, std::span<const std::size_t> sizes);

 private:
  [[nodiscard]] std::vector<Scored> with_truth(std::span<const double> scores) const;
  [[nodiscard]] Measurement measure(const std::string& learner, std::span<const Example> examples,
                                    std::span<const double> scores);
  [[nodiscard]] Measurement measure(const std::string& learner, const Model& model,
                                    std::span<const Example> examples);

  const Task& task_;
  const Split& split_;
  Method shared_;
  Tuning tuning_;
  Pool pool_;
  Prepared test_;
  std::map<std::string, std::vector<Scored>> whole_;
};

}  // namespace saccade
