#pragma once

#include <optional>
#include <string>
#include <vector>

namespace saccade {

class Database;

/// The patients or videos that cases belong to. A group is in the audit's reserve as a whole, or not at all.
struct GroupTable {
  Database& db;

  [[nodiscard]] std::vector<std::string> names(std::size_t most) const;
  /// The group that cases which came with this one are in.
  [[nodiscard]] std::string joined_to(const std::string& group) const;
  /// The result is reserved only if both were.
  void join(const std::string& from, const std::string& into) const;
  /// If no case that came with this group is left in it, it takes the name that another came with.
  void rename_if_orphaned(const std::string& group) const;

  /// Nothing if it has no case.
  [[nodiscard]] std::optional<bool> is_reserved(const std::string& group) const;
  [[nodiscard]] bool is_reserved(std::int64_t case_number) const;
  void set_reserved(const std::string& group, bool reserved) const;
  /// Whether some audit has drawn a case of it.
  [[nodiscard]] bool is_audited(const std::string& group) const;
  /// Those that no audit has drawn from, and whether each is reserved.
  [[nodiscard]] std::vector<std::pair<std::string, bool>> unaudited() const;
  [[nodiscard]] std::optional<std::uint64_t> reserve_seed() const;
  void set_reserve_seed(std::uint64_t seed) const;
  /// Whether any case has been asked for, handed out, drawn or graded.
  [[nodiscard]] bool any_touched() const;
};

}  // namespace saccade
