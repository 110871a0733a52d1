#pragma once

#include "study/overview.h"

namespace saccade {

// What is shown of a model, and whether it still holds, in words.

/// "0.912 (0.870-0.941)", or "n/a".
[[nodiscard]] std::string in_words(const std::optional<Interval>& interval);
/// The model and threshold that were measured.
[[nodiscard]] std::string subject_of(const Audit& audit);
/// Starts with "Shown" or "Not shown".
[[nodiscard]] std::string proof_in_words(const Audit& audit);
/// Which of the earlier audits this is.
[[nodiscard]] std::string title_of(const Audit& audit);
/// Empty unless they differ markedly.
[[nodiscard]] std::string notice_of(const std::optional<Newcomers>& newcomers);

}  // namespace saccade
