#pragma once

#include "cases/severity.h"
#include "learn/model/starting_model.h"

namespace saccade {

/// The standard set's shipped model, from exam.json: logistic regressions on its row, and their thresholds.
class ExamModel {
 public:
  explicit ExamModel(std::string_view json);

  /// For the line that refers from this level, 1 or 2.
  [[nodiscard]] StartingModel start(int refer_from) const {
    return {false, steps_.at(refer_from - 1), thresholds_.at(refer_from - 1)};
  }
  /// Nothing if no photograph showed a retina.
  [[nodiscard]] std::optional<Severity> assess(std::span<const float> row, bool heed_exudates) const;

 private:
  [[nodiscard]] Severity::Part grade(std::span<const float> eye) const;

  std::array<float, 2> thresholds_;
  std::vector<Logistic> steps_;  ///< Whether the grade is at least 1, 2, 3 and 4.
  float urgent_from_;
  float grave_from_;
};

}  // namespace saccade
