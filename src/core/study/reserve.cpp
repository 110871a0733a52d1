#include "core/study/reserve.h"

#include "core/hash.h"
#include "core/study/database.h"

namespace saccade {

bool draws_reserve(const std::string& group, std::uint64_t seed, double share) {
  // The prefix keeps the lots apart from the order of random queries, which hashes the same names.
  return as_share(hash_of("reserve " + group, seed)) < share;
}

bool is_reserved(Study& study, std::int64_t case_number) {
  bool reserved = false;
  study.read([&] {
    reserved = study.database().count("SELECT reserved FROM cases WHERE number = ?", case_number) > 0;
  });
  return reserved;
}

std::uint64_t reserve_seed(Study& study) {
  std::uint64_t seed = 0;
  study.write([&] {
    study.database().execute("UPDATE study SET reserve_seed = ? WHERE reserve_seed IS NULL",
                             study.settings().method.seed);
    seed = study.database().number("SELECT reserve_seed FROM study").value();
  });
  return seed;
}

bool adjust_reserve(Study& study) {
  std::vector<std::string> moving;
  study.write([&] {
    Database& database = study.database();
    const bool untouched = database.count(
                               "SELECT EXISTS (SELECT * FROM grades) OR EXISTS (SELECT * FROM queries) OR "
                               "EXISTS (SELECT * FROM hands) OR EXISTS (SELECT * FROM sample)") == 0;
    if (untouched) database.execute("UPDATE study SET reserve_seed = NULL");
    const bool enough =
        database.count("SELECT count(DISTINCT group_name) FROM cases") >= kLeastGroupsToReserve;
    const std::uint64_t seed = reserve_seed(study);
    const double share = study.settings().audit_share;
    for (auto& row = database.query("SELECT group_name, reserved FROM cases GROUP BY 1 HAVING NOT max(number "
                                    "IN (SELECT case_number FROM sample))");
         row.executeStep();) {
      const std::string group = row.getColumn(0).getString();
      const bool drawn = draws_reserve(group, seed, share);
      if (row.getColumn(1).getInt() != 0 ? !drawn : drawn && untouched && enough) moving.push_back(group);
    }
    for (const std::string& group : moving)
      database.execute("UPDATE cases SET reserved = NOT reserved WHERE group_name = ?", group);
  });
  return !moving.empty();
}

}  // namespace saccade
