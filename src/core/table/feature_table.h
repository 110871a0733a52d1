#pragma once

#include <filesystem>
#include <span>

#include "core/table/case.h"

namespace saccade {

/// What made a row of features, and what its numbers are.
struct Extractor {
  std::string name;
  std::vector<std::string> columns;
};

/// The file `case,group,extractor,status`, then the numbers at full precision.
void write_feature_table(const std::filesystem::path& path, const Extractor& extractor,
                         std::span<const Case> cases);

/// Reads such a file, with its rows and columns in any order and any `grade` or `label` column.
/// Throws Error for a row from another extractor, or with a number missing.
[[nodiscard]] std::vector<Case> read_feature_table(const CsvReader& table, const Extractor& extractor,
                                                   ReferralLine line);

}  // namespace saccade
