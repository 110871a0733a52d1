#pragma once

#include <unordered_set>

#include "cases/likeness.h"
#include "cases/repeats.h"
#include "study/store/store.h"

namespace saccade {

struct IntakeCounts {
  std::size_t added = 0;
  std::size_t known = 0;
  std::size_t mended = 0;    ///< Had an unreadable photograph, and now has it whole.
  std::size_t extended = 0;  ///< Got a further photograph.
  std::size_t moved = 0;     ///< Known, with photographs in a new place.
  std::size_t reserved = 0;  ///< Of those added.
  std::size_t grades = 0;
  Repeats repeats;
};

/// One `add`. Cases may be put in any number of transactions, and those that were committed stay.
class Intake {
 public:
  Intake(Store& store, Profile profile, std::string grader);

  /// Call this for all that is to come, before any is put.
  void expect(const std::string& group, bool graded);
  /// In one transaction. Throws Error, and stores none of them, if one has the id of another case.
  void put(std::span<const Case> cases);
  [[nodiscard]] const IntakeCounts& counts() const { return counts_; }

 private:
  void put_each(std::span<const Case> cases, std::uint64_t seed, double share);
  [[nodiscard]] std::int64_t put_new(const Case& one, std::uint64_t seed, double share, bool among_first);
  void put_grades(std::int64_t number, const Case& one, bool is_new);
  void put_known(const StoredCase& stored, const Case& one, Likeness like);
  [[nodiscard]] std::vector<std::optional<Likeness>> beside_damage(std::span<const Case> cases);
  std::string join_groups(const Case& one, std::string group);

  Store& store_;
  Profile profile_;
  GradeRecord entry_;  ///< What the grades that come along share.
  std::vector<std::string> first_groups_;
  std::unordered_set<std::uint64_t> graded_groups_;  ///< By their names' hashes.
  IntakeCounts counts_;
};

/// The refusal of a case that has the id of another.
[[nodiscard]] Error id_taken(const Store& store, const std::string& id);

}  // namespace saccade
