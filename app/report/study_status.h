#pragma once

#include "base/json.h"
#include "workflow/advice.h"

// A study's status, for people and for programs.
namespace saccade {

[[nodiscard]] Json json_of(const SvmChoices& svm);

[[nodiscard]] std::string as_text(const Overview& overview);
[[nodiscard]] Json json_of(const Overview& overview);

}  // namespace saccade
