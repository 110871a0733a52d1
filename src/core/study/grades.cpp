#include "core/study/grades.h"

#include "core/study/cases.h"
#include "core/study/database.h"
#include "core/study/double_grading.h"
#include "core/study/models.h"
#include "core/study/reserve.h"
#include "core/study/sheet_ids.h"

namespace saccade {
namespace {

/// Adds an entry after `readings`, which are the case's.
void append(Study& study, std::int64_t case_number, std::int64_t batch, std::vector<Reading> readings,
            GradeRecord record, const std::optional<std::string>& request,
            std::optional<std::int64_t> undoes) {
  record.blinded = record.blinded && !has_seen_opinion(study, case_number, record.grader);
  if (!record.blinded) note_opinion_seen(study, case_number, record.grader);
  readings.push_back({0, record.grade, record.grader, record.strategy, record.blinded, undoes.value_or(0)});
  const std::optional<Grade> holds = Standing(readings).grade;
  const auto held = [&](auto Grade::*part) {
    return holds ? std::optional<int>((*holds).*part) : std::nullopt;
  };
  const Grade& grade = record.grade;
  study.database().execute("INSERT INTO grades VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                           case_number, batch, grade.least, grade.most, grade.is_label, record.grader,
                           record.time, record.strategy, record.model, record.blinded, record.note, request,
                           undoes, held(&Grade::least), held(&Grade::most), held(&Grade::is_label));
}

/// A dated row is known if the log had it before this batch; another if it is what that grader said last,
/// and nobody has asked again.
bool is_known(Database& database, std::int64_t number, std::int64_t batch, const GradeRecord& record) {
  const Grade& grade = record.grade;
  if (!record.time.empty()) {
    return database.count(
               "SELECT count(*) FROM grades WHERE case_number = ? AND least = ? AND most = ? AND "
               "grader = ? AND time = ? AND batch < ?",
               number, grade.least, grade.most, record.grader, record.time, batch) > 0;
  }
  return database.count(
             "SELECT holds_least = ?1 AND holds_most = ?2 AND least = ?1 AND most = ?2 AND grader = ?3 AND "
             "case_number NOT IN (SELECT case_number FROM queries) FROM grades WHERE case_number = ?4 "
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
    const double double_share = study.settings().double_share;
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
      const Standing standing(readings_of(study, number));
      if (record.blinded && !sheet.is_log && !standing.is_by(record.grader) &&
          awaits_second(number, standing, double_share)) {
        record.strategy = kForSecondOpinion;
      } else if (standing.grade && standing.grade != record.grade) {
        ++taught.corrections;
      }
      taught.reserved += is_reserved(study, number) ? 1 : 0;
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
        "SELECT least, most, is_label, id, grader, time, strategy, model, blinded, note FROM grades "
        "JOIN cases ON cases.number = case_number WHERE undoes IS NULL AND grades.number NOT IN "
        "(SELECT undoes FROM grades WHERE undoes NOT NULL) ORDER BY grades.number");
    while (row.executeStep()) {
      log.push_back({row.getColumn(3).getString(), grade_at(row, 0).value(), row.getColumn(4).getString(),
                     row.getColumn(5).getString(), row.getColumn(6).getString(), row.getColumn(7).getString(),
                     row.getColumn(8).getInt() != 0, row.getColumn(9).getString()});
    }
  });
  return log;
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

void log_grade(Study& study, std::int64_t case_number, std::int64_t batch, GradeRecord record,
               const std::optional<std::string>& request) {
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
    append(study, case_number, batch, readings_of(study, case_number), std::move(record), request, {});
  });
}

void log_undoing(Study& study, std::int64_t case_number, std::int64_t batch, std::int64_t entry,
                 const std::string& request) {
  study.write([&] {
    const std::vector<Reading> readings = readings_of(study, case_number);
    const Reading& undone = *std::ranges::find(readings, entry, &Reading::number);
    append(study, case_number, batch, readings,
           {.grade = undone.grade, .grader = undone.grader, .time = timestamp()}, request, entry);
  });
}

}  // namespace saccade
