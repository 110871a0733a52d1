#include "study/store/holds.h"

#include "study/store/database.h"
#include "study/store/grades.h"

namespace saccade {
namespace {

Hold hold_in(const Row& row) {
  return {row.whole("case_number"), row.text("grader"), asking_in(row), row.get<bool>("skipped"),
          row.whole("until")};
}

}  // namespace

std::vector<Hold> HoldTable::lasting(std::int64_t time) const {
  return db.all(hold_in, "SELECT * FROM holds WHERE until > ? ORDER BY +rowid", time);
}

std::optional<Hold> HoldTable::find(std::int64_t case_number, const std::string& grader) const {
  return db.first(hold_in, "SELECT * FROM holds WHERE case_number = ? AND grader = ?", case_number, grader);
}

std::int64_t HoldTable::turn() const { return db.value("SELECT max(rowid) FROM holds"); }

void HoldTable::put(const Hold& hold) const {
  db.execute("REPLACE INTO holds VALUES (?, ?, ?, ?, ?, ?, ?)", hold.case_number, hold.grader,
             hold.asked.purpose, hold.asked.strategy, hold.asked.model, hold.skipped, hold.until);
}

void HoldTable::extend(std::int64_t case_number, const std::string& grader, std::int64_t until,
                       std::optional<bool> skipped) const {
  db.execute(
      "UPDATE holds SET until = ?, skipped = coalesce(?, skipped) WHERE case_number = ? AND grader = ?",
      until, skipped, case_number, grader);
}

}  // namespace saccade
