#include "study/store/groups.h"

#include "study/store/database.h"

namespace saccade {

std::vector<std::string> GroupTable::names(std::size_t most) const {
  return db.list<std::string>("SELECT DISTINCT group_name FROM cases LIMIT ?", most);
}

std::string GroupTable::joined_to(const std::string& group) const {
  return db
      .value<std::optional<std::string>>(
          "SELECT group_name FROM cases WHERE own_group = ? AND own_group <> group_name", group)
      .value_or(group);
}

void GroupTable::join(const std::string& from, const std::string& into) const {
  db.execute("UPDATE cases SET group_name = ?2, reserved = ?3 WHERE group_name IN (?1, ?2)", from, into,
             is_reserved(from) != false && is_reserved(into) != false);
}

void GroupTable::rename_if_orphaned(const std::string& group) const {
  db.execute(
      "UPDATE cases SET group_name = (SELECT min(own_group) FROM cases WHERE group_name = ?1) "
      "WHERE group_name = ?1 AND NOT EXISTS (SELECT * FROM cases WHERE group_name = ?1 AND own_group = ?1)",
      group);
}

std::optional<bool> GroupTable::is_reserved(const std::string& group) const {
  return db.value<std::optional<bool>>("SELECT reserved FROM cases WHERE group_name = ?", group);
}

bool GroupTable::is_reserved(std::int64_t case_number) const {
  return db.value<bool>("SELECT reserved FROM cases WHERE number = ?", case_number);
}

void GroupTable::set_reserved(const std::string& group, bool reserved) const {
  db.execute("UPDATE cases SET reserved = ? WHERE group_name = ?", reserved, group);
}

bool GroupTable::is_audited(const std::string& group) const {
  return db.value<bool>("SELECT 1 FROM cases JOIN sample ON case_number = number WHERE group_name = ?",
                        group);
}

std::vector<std::pair<std::string, bool>> GroupTable::unaudited() const {
  return db.all([](const Row& row) { return std::pair(row.text("group_name"), row.get<bool>("reserved")); },
                "SELECT group_name, reserved FROM cases GROUP BY 1 HAVING NOT max(number IN (SELECT "
                "case_number FROM sample))");
}

std::optional<std::uint64_t> GroupTable::reserve_seed() const {
  return db.value<std::optional<std::uint64_t>>("SELECT reserve_seed FROM study");
}

void GroupTable::set_reserve_seed(std::uint64_t seed) const {
  db.execute("UPDATE study SET reserve_seed = ?", seed);
}

bool GroupTable::any_touched() const {
  return db.value<bool>(
      "SELECT EXISTS (SELECT * FROM grades) OR EXISTS (SELECT * FROM queries) OR "
      "EXISTS (SELECT * FROM holds) OR EXISTS (SELECT * FROM sample)");
}

}  // namespace saccade
