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
  return db.all(hold_in, "SELECT * FROM holds WHERE until > ? AND question = asked() ORDER BY +rowid", time);
}

std::optional<Hold> HoldTable::find(std::int64_t case_number, const std::string& grader) const {
  for (Hold& hold :
       db.all(hold_in, "SELECT * FROM holds WHERE case_number = ? AND question = asked()", case_number)) {
    if (same_grader(hold.grader, grader)) return std::move(hold);
  }
  return std::nullopt;
}

std::int64_t HoldTable::turn() const { return db.value("SELECT max(rowid) FROM holds"); }

void HoldTable::put(const Hold& hold) const {
  db.execute("REPLACE INTO holds VALUES (?, ?, ?, ?, ?, ?, ?, asked())", hold.case_number,
             find(hold.case_number, hold.grader).value_or(hold).grader, hold.asked.purpose,
             hold.asked.strategy, hold.asked.model, hold.skipped, hold.until);
}

void HoldTable::extend(std::int64_t case_number, const std::string& grader, std::int64_t until,
                       std::optional<bool> skipped) const {
  const std::optional<Hold> hold = find(case_number, grader);
  if (!hold) return;
  db.execute(
      "UPDATE holds SET until = ?, skipped = coalesce(?, skipped) WHERE case_number = ? AND grader = ? AND "
      "question = asked()",
      until, skipped, case_number, hold->grader);
}

std::vector<std::string> HoldTable::graders() const {
  return db.list<std::string>("SELECT DISTINCT grader FROM holds");
}

std::vector<Note> HoldTable::notes(std::int64_t case_number) const {
  return db.all(
      [](const Row& row) {
        return Note{row.text("grader"), row.text("text")};
      },
      "SELECT * FROM notes WHERE case_number = ? ORDER BY rowid", case_number);
}

void HoldTable::put(std::int64_t case_number, const Note& note) const {
  db.write([&] {
    for (const Note& old : notes(case_number)) {
      if (same_grader(old.grader, note.grader))
        db.execute("DELETE FROM notes WHERE case_number = ? AND grader = ?", case_number, old.grader);
    }
    if (!note.text.empty())
      db.execute("INSERT INTO notes VALUES (?, ?, ?)", case_number, note.grader, note.text);
  });
}

}  // namespace saccade
