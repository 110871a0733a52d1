#pragma once

#include <unordered_set>

#include "core/study/cases.h"

namespace saccade {

struct IntakeCounts {
  std::size_t added = 0;
  std::size_t known = 0;
  std::size_t mended = 0;    ///< Had an unreadable photograph, and now has it whole.
  std::size_t moved = 0;     ///< Known, with photographs in a new place.
  std::size_t reserved = 0;  ///< Of those added.
  std::size_t grades = 0;
  std::vector<std::pair<std::string, std::string>> repeats;  ///< Ids of cases that hold the same picture.
};

/// One `add`. Cases may be put in any number of transactions, and those that were committed stay.
class Intake {
 public:
  /// `arriving` are all the cases to come; only their groups and grades count here.
  Intake(Study& study, Extractor extractor, std::span<const Case* const> arriving, std::string grader);

  /// Stores the cases that `source` gives until it gives none, in one transaction. Throws Error, and stores
  /// none of them, if one has the id of another case.
  void put(const std::function<std::optional<StoredCase>()>& source);

  [[nodiscard]] const IntakeCounts& counts() const { return counts_; }

 private:
  void open_transaction();
  void put_new(StoredCase& one);
  void put_known(const StoredCase& stored, StoredCase& one);
  [[nodiscard]] std::string group_of(const StoredCase& one);
  void join_groups(const std::string& from, const std::string& into);

  Study& study_;
  Extractor extractor_;
  std::string grader_;
  std::unordered_set<std::uint64_t> graded_groups_;  ///< By their names' hashes.
  bool enough_groups_ = false;
  std::uint64_t seed_ = 0;
  double share_ = 0;
  std::optional<std::int64_t> batch_;
  std::string time_;
  IntakeCounts counts_;
};

}  // namespace saccade
