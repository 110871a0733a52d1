#pragma once

#include "study/audit/audit.h"

// A validation outlasts the next draw: its counts and figures are kept as they stood.
namespace saccade {

[[nodiscard]] std::string record_of(const Audit& audit);

/// Oldest first, without their curves.
[[nodiscard]] std::vector<Audit> earlier_audits(Store& store);

}  // namespace saccade
