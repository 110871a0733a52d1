#include "study/store/exams.h"

#include "base/text.h"
#include "study/store/database.h"

namespace saccade {
namespace {

ExamRecord exam_in(const Row& row) {
  const ExamState state{row.get<Action>("outcome"), row.get<Action>("model_outcome"), row.text("decided_by"),
                        row.get<Waits>("waits")};
  return {row.whole("case_number"), row.text("id"), visit_in(row),
          row.text("excuse"),       state,          row.whole("arrived")};
}

IssuedResult result_in(const Row& row) {
  return {row.whole("number"),    row.whole("case_number"), row.text("time"),
          row.text("model_hash"), row.get<bool>("amends"),  row.text("content")};
}

}  // namespace

Visit visit_in(const Row& row) {
  Visit visit;
  for (const auto& [name, value] : kVisitFields) visit.*value = row.text(name);
  return visit;
}

void ExamTable::put(std::int64_t case_number, const Visit& visit) const {
  Visit all = db.first(visit_in, "SELECT * FROM exams WHERE case_number = ?", case_number).value_or(Visit());
  all.fill_from(visit);
  db.execute(
      "INSERT INTO exams (case_number, patient, date, site, camera, accession, name, birth_date, sex, "
      "study_uid) "
      "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) ON CONFLICT DO UPDATE SET "
      "(patient, date, site, camera, accession, name, birth_date, sex, study_uid) = (?2, ?3, ?4, ?5, ?6, ?7, "
      "?8, ?9, ?10)",
      case_number, all.patient, all.date, all.site, all.camera, all.accession, all.name, all.birth_date,
      all.sex, all.study_uid);
}

void ExamTable::excuse(std::int64_t case_number, const std::string& why) const {
  db.execute("UPDATE exams SET excuse = ?, due = 1 WHERE case_number = ?", why, case_number);
}

std::optional<ExamRecord> ExamTable::find(std::int64_t case_number) const {
  return db.first(exam_in,
                  "SELECT id, exams.* FROM exams JOIN cases ON number = case_number WHERE case_number = ?",
                  case_number);
}

std::vector<ExamRecord> ExamTable::of_patient(const std::string& patient) const {
  return db.all(exam_in,
                "SELECT id, exams.* FROM exams JOIN cases ON number = case_number WHERE patient = ?1 COLLATE "
                "NOCASE AND "
                "patient = ?1 AND ?1 <> '' ORDER BY date DESC, number DESC",
                patient);
}

std::vector<ExamRecord> ExamTable::of_study(const std::string& study_uid) const {
  return db.all(exam_in,
                "SELECT id, exams.* FROM exams JOIN cases ON number = case_number WHERE study_uid = ? AND "
                "study_uid <> ''",
                study_uid);
}

std::vector<ExamRecord> ExamTable::search(const std::string& text, std::size_t most) const {
  return db.all(exam_in,
                "SELECT id, exams.* FROM exams JOIN cases ON number = case_number WHERE case_number IN ("
                "SELECT * FROM (SELECT case_number FROM exams WHERE patient COLLATE NOCASE BETWEEN ?1 AND ?2 "
                "LIMIT ?3) UNION "
                "SELECT * FROM (SELECT case_number FROM exams WHERE accession <> '' AND accession COLLATE "
                "NOCASE BETWEEN ?1 AND ?2 LIMIT ?3) UNION "
                "SELECT * FROM (SELECT number FROM cases WHERE id BETWEEN ?1 AND ?2 LIMIT ?3)) "
                "ORDER BY ?1 COLLATE NOCASE NOT IN (id, patient, accession), patient, date DESC LIMIT ?3",
                text, text + "\U0010FFFF", most);
}

std::vector<ExamRecord> ExamTable::waiting(Waits waits, std::size_t first, std::size_t count) const {
  if (waits == Waits::for_photographer)
    return db.all(
        exam_in,
        "SELECT id, exams.* FROM exams JOIN cases ON number = case_number WHERE case_number IN (SELECT "
        "case_number FROM exams "
        "WHERE waits > 0 AND waits = 2 ORDER BY arrived DESC LIMIT ? OFFSET ?) ORDER BY arrived DESC",
        count, first);
  return db.all(
      exam_in,
      "SELECT id, exams.* FROM exams CROSS JOIN cases ON number = case_number WHERE waits > 0 AND waits = 1 "
      "ORDER BY outcome, arrived LIMIT ? OFFSET ?",
      count, first);
}

std::size_t ExamTable::count_waiting(Waits waits, std::optional<Action> outcome) const {
  return db.value(
      "SELECT count(*) FROM exams WHERE waits > 0 AND waits = ? AND outcome = coalesce(?, outcome)", waits,
      outcome);
}

std::vector<ExamRecord> ExamTable::latest(std::size_t count) const {
  return db.all(exam_in,
                "SELECT id, exams.* FROM results CROSS JOIN exams USING (case_number) CROSS JOIN cases ON "
                "cases.number = case_number "
                "WHERE result = results.number AND decided_by = '' ORDER BY results.number DESC LIMIT ?",
                count);
}

std::vector<std::int64_t> ExamTable::due(std::size_t most) const {
  return db.list("SELECT case_number FROM exams INDEXED BY exams_due WHERE due ORDER BY 1 DESC LIMIT ?",
                 most);
}

bool ExamTable::is_due(std::int64_t case_number) const {
  return db.value<bool>("SELECT due FROM exams WHERE case_number = ?", case_number);
}

void ExamTable::make_disputed_due() const {
  db.execute(
      "UPDATE exams SET due = 1 WHERE waits > 0 AND waits = 1 AND outcome = 0 AND case_number IN (SELECT "
      "case_number FROM grades)");
}

void ExamTable::settle(std::int64_t case_number, const ExamState& state,
                       const std::optional<IssuedResult>& result) const {
  if (result) {
    db.execute("UPDATE results SET unsent = 0 WHERE case_number = ?", case_number);
    db.execute("INSERT INTO results (case_number, time, model_hash, amends, content) VALUES (?, ?, ?, ?, ?)",
               case_number, result->time, result->model_hash, result->amends, result->content);
    db.execute("UPDATE exams SET result = ? WHERE case_number = ?", db.last_inserted(), case_number);
  }
  db.execute(
      "UPDATE exams SET due = 0, outcome = ?2, model_outcome = ?3, decided_by = ?4, waits = ?5, retaken = "
      "retaken OR ?2 = 2, "
      "arrived = coalesce(arrived, unixepoch()), decided = iif(?4 = '', NULL, coalesce(decided, "
      "unixepoch())) WHERE case_number = ?1",
      case_number, state.outcome, state.model_outcome, state.decided_by, state.waits);
}

std::vector<IssuedResult> ExamTable::results(std::int64_t case_number) const {
  return db.all(result_in, "SELECT * FROM results WHERE case_number = ? ORDER BY number", case_number);
}

std::vector<IssuedResult> ExamTable::unsent(int seconds, std::size_t most) const {
  return db.all(result_in,
                "SELECT * FROM results INDEXED BY unsent_results WHERE unsent AND abs(unixepoch() - "
                "unixepoch(time)) >= ? "
                "ORDER BY number DESC LIMIT ?",
                seconds, most);
}

void ExamTable::note_sent(std::int64_t result) const {
  db.execute("UPDATE results SET unsent = 0 WHERE number = ?", result);
}

std::vector<std::int64_t> ExamTable::with_results() const {
  return db.list("SELECT case_number FROM exams WHERE result NOT NULL ORDER BY 1");
}

bool ExamTable::was_taken(std::uint64_t mark) const {
  return db.value<bool>("SELECT 1 FROM taken WHERE mark = ?", mark);
}
void ExamTable::note_taken(std::uint64_t mark) const {
  db.execute("INSERT OR IGNORE INTO taken VALUES (?)", mark);
}

}  // namespace saccade
