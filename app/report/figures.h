#pragma once

#include "app/report/json_text.h"
#include "core/table/verdict.h"

// Performance as `evaluate` and the report show it.
namespace saccade {

struct Subgroup {
  std::string name;
  Performance figures;
};

[[nodiscard]] Json json_of(const std::optional<Interval>& interval);
[[nodiscard]] Json json_of(const Performance& figures);

/// "0.912 (0.870-0.941)", or "n/a".
[[nodiscard]] std::string in_words(const std::optional<Interval>& interval);
/// What is looked for. Of fundus exams, the line says it.
[[nodiscard]] std::string disease_at(ReferralLine line, const std::string& extractor);

/// The first subgroup is the whole.
[[nodiscard]] std::string as_json(std::span<const Subgroup> subgroups, ReferralLine line);

/// The ROC curve as an SVG element, with a dot at the decisions that were made.
[[nodiscard]] std::string roc_plot(const Performance& figures);

}  // namespace saccade
