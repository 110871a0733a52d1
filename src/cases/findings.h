#pragma once

#include <span>
#include <string>
#include <vector>

#include "cases/verdict.h"

namespace saccade {

// Named findings: a study may ask several questions of each case, such as bleeding, polyp and ulcer.

constexpr std::size_t kMostFindings = 20;

/// Whether this keyword, as the name of a class, means that there is no finding.
[[nodiscard]] bool names_no_finding(std::string_view word);

/// The keywords in a cell that may list several findings, as in "polyp; ulcer".
[[nodiscard]] std::vector<std::string> findings_in(std::string_view cell);

/// The names as keywords, each once. Throws Error for one that a table could not tell from something else.
[[nodiscard]] std::vector<std::string> checked_findings(std::span<const std::string> names);

/// The classes in a table's column `label`, but for the normal one. Empty unless it holds three words or
/// more.
[[nodiscard]] std::vector<std::string> classes_in(const CsvReader& table);

/// Adds one finding's verdicts to those of the findings before it, if there were any. A case is referred if
/// any finding refers it, and then has the score and the reason of the most pressing.
void add_finding(const std::string& name, std::vector<Verdict> own, std::vector<Verdict>& all);

}  // namespace saccade
