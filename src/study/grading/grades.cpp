#include "study/grading/grades.h"

#include "base/text.h"
#include "study/grading/double_grading.h"
#include "study/training/models.h"

namespace saccade {
namespace {

/// A dated row is known if the log had it before this batch; another if it is what that grader said last,
/// and nobody has asked again.
bool is_known(Store& store, std::int64_t number, std::span<const GradeRecord> entries,
              const GradeRecord& row) {
  const auto alike = [&](const GradeRecord& entry) {
    return entry.grade == row.grade && same_grader(entry.grader, row.grader);
  };
  if (!row.time.empty())
    return std::ranges::any_of(entries, [&](const GradeRecord& entry) {
      return alike(entry) && entry.time == row.time && entry.batch < row.batch;
    });
  return !entries.empty() && alike(entries.back()) && Standing(entries).grade == row.grade &&
         !store.grades.query(number);
}

}  // namespace

Taught record_sheet(Store& store, GradeSheet sheet, const std::string& grader) {
  Taught taught{.blank = sheet.ungraded};
  store.write([&] {
    taught.repairs = resolve_ids(store, sheet);
    sheet.merge_repeats();
    sheet.check();

    const std::int64_t batch = store.grades.next_batch();
    const double double_share = store.settings.get().double_share;
    const std::string now = timestamp();
    for (GradeSheet::Row& row : sheet.rows) {
      GradeRecord& record = row.record;
      const std::int64_t number = store.cases.number_of(record.id).value();
      const std::vector<GradeRecord> entries = store.grades.of(number);
      record.batch = batch;
      if (record.grader.empty()) record.grader = grader;
      if (is_known(store, number, entries, record)) {
        ++taught.known;
        continue;
      }
      if (record.time.empty()) record.time = now;
      const Standing standing(entries);
      if (record.blinded && !sheet.is_log && !standing.is_by(record.grader) &&
          awaits_second(number, standing, double_share)) {
        record.asked.purpose = Purpose::second;
      } else if (standing.grade && standing.grade != record.grade) {
        ++taught.corrections;
      }
      taught.reserved += store.groups.is_reserved(number) ? 1 : 0;
      ++taught.recorded;
      log_grade(store, number, std::move(record));
    }
    if (taught.recorded > taught.reserved) store.models.outdate(Refit::with_new_grades);
    update_model(store);
  });
  return taught;
}

void log_grade(Store& store, std::int64_t case_number, GradeRecord entry, const std::string& request) {
  const GradeTable& grades = store.grades;
  if (const auto query = entry.undoes == 0 ? grades.query(case_number) : std::nullopt) {
    if (entry.asked.purpose == Purpose::none) entry.asked = *query;
    grades.close_query(case_number);
  }
  entry.blinded = entry.blinded && !grades.opinion_seen(case_number, entry.grader);
  if (!entry.blinded) grades.note_opinion_seen(case_number, entry.grader);
  std::vector<GradeRecord> entries = grades.of(case_number);
  entries.push_back(std::move(entry));
  grades.append(case_number, entries.back(), request, Standing(entries).grade);
}

}  // namespace saccade
