#pragma once

#include <filesystem>
#include <span>

#include "core/table/case.h"
#include "core/table/files.h"

namespace saccade {

/// Larger values are refused, so that squared distances stay finite.
constexpr double kLargestFeature = 1e15;

/// What made a row of features, and what its numbers are.
struct Extractor {
  /// The name for numbers that the user brought.
  static constexpr std::string_view kTable = "table";

  std::string name;
  std::vector<std::string> columns;

  [[nodiscard]] bool is_table() const { return name == kTable; }
  [[nodiscard]] bool is_video() const { return name.starts_with("video-"); }
  [[nodiscard]] bool is_fundus() const { return !is_table() && !is_video(); }
  /// "fundus exams", "video frames" or "a table of numbers".
  [[nodiscard]] std::string_view kind() const {
    return is_table() ? "a table of numbers" : is_video() ? "video frames" : "fundus exams";
  }
};

/// The file `case,group,extractor,status`, then the numbers at full precision. NaN is an empty cell.
class FeatureWriter {
 public:
  FeatureWriter(const std::filesystem::path& path, const Extractor& extractor);

  void add(const Case& one);
  void commit() { file_.commit(); }

 private:
  OutputFile file_;
  const Extractor& extractor_;
};

/// Reads such a file, with its rows and columns in any order and any `grade` or `label` column.
/// Throws Error for a row from another extractor, or with a number missing.
[[nodiscard]] std::vector<Case> read_feature_table(const CsvReader& table, const Extractor& extractor,
                                                   ReferralLine line);

}  // namespace saccade
