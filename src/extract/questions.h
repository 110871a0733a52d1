#pragma once

#include <fmt/format.h>
#include "cases/question.h"

namespace saccade {

/// The levels of the international scale. The English programme's R1 spans two of them.
[[nodiscard]] inline std::vector<Question::Level> retinopathy_levels() {
  std::vector<Question::Level> levels{
      {"None", {"none", "nodr", "r0", "non referable", "not referable"}},
      {"Mild", {"mild", "r1", "non referable", "not referable"}},
      {"Moderate", {"moderate", "r1", "referable"}},
      {"Severe", {"severe", "r2", "referable"}},
      {"Proliferative", {"proliferative", "proliferate", "pdr", "r3", "r3a", "r3s", "referable"}}};
  for (const char* disease : {"dr", "retinopathy", "diabetic retinopathy"}) {
    for (const char* none : {"no", "no apparent"})
      levels[0].spellings.push_back(fmt::format("{} {}", none, disease));
    for (const char* worst : {"proliferative", "proliferate"})
      levels[4].spellings.push_back(fmt::format("{} {}", worst, disease));
    for (std::size_t level = 1; level <= 3; ++level) {
      for (const char* kind : {"", "nonproliferative ", "non proliferative "})
        levels[level].spellings.push_back(fmt::format("{} {}{}", levels[level].spellings[0], kind, disease));
    }
  }
  for (std::size_t level = 1; level <= 3; ++level) {
    for (const char* kind : {"npdr", "nonproliferative", "non proliferative"})
      levels[level].spellings.push_back(fmt::format("{} {}", levels[level].spellings[0], kind));
  }
  return levels;
}

/// The international scale of diabetic retinopathy.
[[nodiscard]] inline Question retinopathy() {
  static const std::vector<Question::Level> levels = retinopathy_levels();
  return {
      .id = "retinopathy",
      .levels = levels,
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
