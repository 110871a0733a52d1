#pragma once

#include <filesystem>
#include <span>

#include "base/files.h"
#include "cases/case.h"
#include "cases/profile.h"

namespace saccade {

/// Larger values are refused, so that squared distances stay finite.
constexpr double kLargestFeature = 1e15;

constexpr std::size_t kMostColumns = 10'000;
constexpr std::size_t kMostValues = 500'000'000;

/// Throws Error if a table of this shape is past those limits.
void check_table_size(const std::filesystem::path& path, std::size_t rows, std::size_t columns);

/// The cause for refusing a cell that should hold a feature.
[[nodiscard]] std::string why_no_feature(std::string_view column, std::string_view cell);

/// The file `case,group,extractor,status`, then the numbers at full precision. NaN is an empty cell.
class FeatureWriter {
 public:
  FeatureWriter(const std::filesystem::path& path, const Profile& profile);

  void add(const Case& one);
  void commit() { file_.commit(); }

 private:
  OutputFile file_;
  const Profile& profile_;
};

/// Reads such a file, with its rows and columns in any order and any `grade` or `label` column.
/// Throws Error for a row from another extractor, or with a number missing.
[[nodiscard]] std::vector<Case> read_feature_table(const CsvReader& table, const Profile& profile,
                                                   const Question& question);

}  // namespace saccade
