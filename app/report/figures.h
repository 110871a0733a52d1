#pragma once

#include "base/json.h"
#include "workflow/evaluate.h"
#include "workflow/proof.h"

namespace saccade {

// Performance as `evaluate` and the report show it.

[[nodiscard]] Json json_of(const std::optional<Interval>& interval);
[[nodiscard]] Json json_of(const Performance& figures);
[[nodiscard]] Json json_of(const EventFigures& events);
[[nodiscard]] Json json_of(const Evaluation& evaluation);

/// The ROC curve as an SVG element, with a dot at the decisions that were made.
[[nodiscard]] std::string roc_plot(const Performance& figures);

}  // namespace saccade
