#pragma once

#include "cases/question.h"

namespace saccade {

/// The international scale of diabetic retinopathy.
[[nodiscard]] inline Question retinopathy() {
  return {
      .id = "retinopathy",
      .levels = {{"None", {"none", "no dr"}},
                 {"Mild", {"mild", "mild npdr", "mild dr"}},
                 {"Moderate", {"moderate", "moderate npdr", "moderate dr"}},
                 {"Severe", {"severe", "severe npdr", "severe dr"}},
                 {"Proliferative", {"proliferative", "proliferative dr", "pdr"}}},
      .lines = {{"any", "any diabetic retinopathy"}, {"moderate", "moderate or worse diabetic retinopathy"}},
      .by_level = true,
      .urgent_from = 3,
      .complication = "maculopathy"};
}

/// Graders say normal or suspect, and tables may give any level of that same scale.
[[nodiscard]] inline Question any_finding() {
  Question question{.levels = retinopathy().levels};
  question.lines.push_back({"moderate", question.line().meaning});
  return question;
}

}  // namespace saccade
