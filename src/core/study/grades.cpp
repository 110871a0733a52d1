#include "core/study/grades.h"

#include "core/study/cases.h"
#include "core/study/database.h"
#include "core/study/models.h"
#include "core/study/sheet_ids.h"

namespace saccade {
namespace {

Grade grade_in(const SQLite::Statement& row) {
  return {row.getColumn(0).getInt(), row.getColumn(1).getInt(), row.getColumn(2).getInt() != 0};
}

/// A dated row is known if the log had it before this batch; another if it is what that grader said last.
bool is_known(Database& database, std::int64_t number, std::int64_t batch, const GradeRecord& record) {
  const Grade& grade = record.grade;
  if (!record.time.empty()) {
    return database.count(
               "SELECT count(*) FROM grades WHERE case_number = ? AND least = ? AND most = ? AND "
               "grader = ? AND time = ? AND batch < ?",
               number, grade.least, grade.most, record.grader, record.time, batch) > 0;
  }
  return database.count(
             "SELECT least = ? AND most = ? AND grader = ? FROM grades WHERE case_number = ? "
             "ORDER BY number DESC",
             grade.least, grade.most, record.grader, number) > 0;
}

}  // namespace

Taught teach(Study& study, const std::filesystem::path& sheet_path, const std::string& grader) {
  GradeSheet sheet = GradeSheet::read(sheet_path, study.settings().line);
  Taught taught{.blank = sheet.ungraded};
  study.write([&] {
    taught.repairs = resolve_ids(study, sheet);
    sheet.merge_repeats();
    sheet.check();
    const std::int64_t batch = next_batch(study);
    const std::string now = timestamp();
    for (GradeSheet::Row& row : sheet.rows) {
      GradeRecord& record = row.record;
      const std::int64_t number = case_number(study, record.id).value();
      if (record.grader.empty()) record.grader = grader;
      if (is_known(study.database(), number, batch, record)) {
        ++taught.known;
        continue;
      }
      if (record.time.empty()) record.time = now;
      taught.corrections += latest_grade(study, number).value_or(record.grade) != record.grade ? 1 : 0;
      taught.reserved += study.database().count("SELECT reserved FROM cases WHERE number = ?", number);
      ++taught.recorded;
      log_grade(study, number, batch, std::move(record));
    }
    if (taught.recorded > taught.reserved) outdate_model(study, Refit::with_new_grades);
    update_model(study);
  });
  return taught;
}

std::vector<GradeRecord> grade_log(Study& study) {
  std::vector<GradeRecord> log;
  study.read([&] {
    auto& row = study.database().query(
        "SELECT least, most, is_label, id, grader, time, strategy, model FROM grades "
        "JOIN cases ON cases.number = case_number ORDER BY grades.number");
    while (row.executeStep()) {
      log.push_back({row.getColumn(3).getString(), grade_in(row), row.getColumn(4).getString(),
                     row.getColumn(5).getString(), row.getColumn(6).getString(),
                     row.getColumn(7).getString()});
    }
  });
  return log;
}

std::optional<Grade> latest_grade(Study& study, std::int64_t case_number) {
  std::optional<Grade> grade;
  study.read([&] {
    auto& row = study.database().query(
        "SELECT least, most, is_label FROM grades WHERE case_number = ? ORDER BY number DESC", case_number);
    if (row.executeStep()) grade = grade_in(row);
  });
  return grade;
}

bool was_ever_given(Study& study, std::int64_t case_number, Grade grade) {
  bool given = false;
  study.read([&] {
    given =
        study.database().count("SELECT count(*) FROM grades WHERE case_number = ? AND least = ? AND most = ?",
                               case_number, grade.least, grade.most) > 0;
  });
  return given;
}

std::int64_t next_batch(Study& study) {
  std::int64_t last = 0;
  study.read([&] { last = study.database().number("SELECT max(number) FROM grades").value_or(0); });
  return last + 1;
}

void log_grade(Study& study, std::int64_t case_number, std::int64_t batch, GradeRecord record) {
  study.write([&] {
    Database& database = study.database();
    auto& query = database.query("SELECT strategy, model FROM queries WHERE case_number = ?", case_number);
    if (query.executeStep()) {
      if (record.strategy.empty()) {
        record.strategy = query.getColumn(0).getString();
        record.model = query.getColumn(1).getString();
      }
      database.execute("DELETE FROM queries WHERE case_number = ?", case_number);
    }
    const Grade& grade = record.grade;
    database.execute("INSERT INTO grades VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", case_number, batch,
                     grade.least, grade.most, grade.is_label, record.grader, record.time, record.strategy,
                     record.model);
  });
}

}  // namespace saccade
