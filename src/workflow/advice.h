#pragma once

#include "study/overview.h"

namespace saccade {

// How learning goes, in words.

struct Advice {
  bool stop = false;
  std::string words;
};

/// Whether more grading is likely to help, and why.
[[nodiscard]] Advice advice_on(const StudyStatus& status);
[[nodiscard]] std::string settings_in_words(const StudyStatus& status);
/// Which model screens. Requires that there is one.
[[nodiscard]] std::string model_in_words(const StudyStatus& status);
/// Why the site's grades do not set the threshold, as a sentence; empty if they do, or if there are none.
[[nodiscard]] std::string caution_in_words(const Model& model);
[[nodiscard]] inline bool has_detectors(const StudyStatus& status) {
  return status.profile ? !status.profile->detectors.empty() : status.encoder.empty();
}

}  // namespace saccade
