#pragma once

#include "base/json.h"
#include "workflow/advice.h"

// A study's status, for people and for programs.
namespace saccade {

[[nodiscard]] Json json_of(const SvmChoices& svm);

[[nodiscard]] std::string as_text(const Overview& overview);
[[nodiscard]] Json json_of(const Overview& overview);

// With several findings, of each in turn. The JSON then has the first one's at the top, and all under
// "findings".
[[nodiscard]] std::string status_text(Store& store);
[[nodiscard]] Json status_json(Store& store);

}  // namespace saccade
