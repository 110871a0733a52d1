#pragma once

#include <map>
#include <string>

#include "cases/verdict.h"

namespace saccade {

/// What is known of one eye of an exam.
struct EyeState {
  const Severity::Part* graded = nullptr;  ///< In the verdict.
  Status status = Status::ok;
  std::string flaw;  ///< Of its worst photograph.
};

/// By "left", "right", and "" for photographs whose eye is not known.
[[nodiscard]] std::map<std::string, EyeState> eyes_of(const Case& exam, const Verdict& verdict);

}  // namespace saccade
