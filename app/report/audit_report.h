#pragma once

#include "base/json.h"
#include "workflow/proof.h"

// What the audit shows, how far graders agree and whether new cases differ, for people and for programs.
namespace saccade {

/// Lines for a terminal, each after `indent`.
[[nodiscard]] std::string figures_in_words(const Audit& audit, std::string_view indent);
[[nodiscard]] std::string agreement_in_words(const DoubleGrading& doubles);

[[nodiscard]] Json json_of(const Audit& audit);
[[nodiscard]] Json json_of(const DoubleGrading& doubles);
[[nodiscard]] Json json_of(const std::optional<Newcomers>& newcomers);

/// One HTML file to print, which names no case.
[[nodiscard]] std::string validation_report(const Overview& overview, const std::filesystem::path& study);

}  // namespace saccade
