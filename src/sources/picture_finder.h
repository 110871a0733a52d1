#pragma once

#include <unordered_map>

#include "base/csv_reader.h"

namespace saccade {

/// Finds the pictures that a table's column `image` names, also without their folder or extension, or in
/// another letter case.
class PictureFinder {
 public:
  /// They lie in or under `folder`, or the table's own if that is empty.
  PictureFinder(const CsvReader& table, const std::filesystem::path& folder);

  /// Where it would be, if it is nowhere. Throws Error, naming no file, if several fit.
  [[nodiscard]] std::filesystem::path find(std::string name) const;
  [[nodiscard]] bool found_any() const { return found_any_; }

 private:
  void index(const std::filesystem::path& within, bool deeply);
  [[nodiscard]] std::vector<std::filesystem::path> fitting(const std::string& name) const;

  std::filesystem::path root_;
  std::unordered_multimap<std::string, std::filesystem::path> by_stem_;  ///< Relative to the root.
  bool found_any_ = false;
};

}  // namespace saccade
