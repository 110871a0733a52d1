#pragma once

#include "learn/model/trainer.h"

namespace saccade {

/// A learner with its labelled rows in memory, for programs that need no study. Each step gives a new model
/// that resumes from this one. Bad arguments throw Error.
class GrowingModel {
 public:
  explicit GrowingModel(Method method) : method_(std::move(method)) {}
  static GrowingModel parse(std::string_view bytes);
  [[nodiscard]] std::string serialise() const;

  [[nodiscard]] GrowingModel with_cases(const Rows& rows, const std::vector<bool>& suspect) const;
  /// Cases are numbered from 0, as they came.
  [[nodiscard]] GrowingModel with_labels(const std::vector<std::uint32_t>& places,
                                         const std::vector<bool>& suspect) const;

  [[nodiscard]] std::vector<double> probabilities(const Rows& rows) const;
  /// An SVM's decision values, before calibration.
  [[nodiscard]] std::vector<double> margins(const Rows& rows) const;
  [[nodiscard]] const Facts& facts() const { return facts_; }

 private:
  void fit();
  [[nodiscard]] Prepared prepared(const Rows& rows) const;

  Method method_;
  Rows rows_;
  std::vector<float> labels_;
  Tuning tuning_;
  std::shared_ptr<const Classifier> classifier_;
  Facts facts_;
};

}  // namespace saccade
