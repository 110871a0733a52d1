#pragma once

#include "app/report/json_text.h"
#include "core/study/overview.h"

// A study's status, for people and for programs.
namespace saccade {

struct Advice {
  bool stop = false;
  std::string words;
};

/// Whether more grading is likely to help, and why.
[[nodiscard]] Advice advice_on(const StudyStatus& status);

[[nodiscard]] std::string settings_in_words(const StudyStatus& status);
/// Which model screens. Requires that there is one.
[[nodiscard]] std::string model_in_words(const StudyStatus& status);

[[nodiscard]] Json json_of(const SvmChoices& svm);

[[nodiscard]] std::string as_text(const Overview& overview);
[[nodiscard]] Json json_of(const Overview& overview);

}  // namespace saccade
