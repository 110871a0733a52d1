#include "study/grading/grades.h"

#include <set>

#include "base/text.h"
#include "base/times.h"
#include "cases/parts.h"
#include "study/grading/double_grading.h"
#include "study/training/models.h"

namespace saccade {
namespace {

bool overlap(const GradeRecord& one, const GradeRecord& other) {
  return one.part.empty() || other.part.empty() || one.part == other.part;
}

/// A dated row is known if the log had it before this batch; another if it is that grader's last word on its
/// part, and nothing has replaced that or asked again.
bool is_known(Store& store, std::int64_t number, std::span<const GradeRecord> entries,
              const GradeRecord& row) {
  const auto alike = [&](const GradeRecord& entry) {
    return entry.grade == row.grade && same_grader(entry.grader, row.grader) &&
           (entry.part.empty() || entry.part == row.part);
  };
  if (!row.time.empty())
    return std::ranges::any_of(entries, [&](const GradeRecord& entry) {
      return alike(entry) && entry.time == row.time && entry.batch < row.batch;
    });
  const std::vector<GradeRecord> kept = not_undone(entries);
  const auto last = std::find_if(kept.rbegin(), kept.rend(), [&](const GradeRecord& entry) {
    return overlap(entry, row) &&
           (entry.asked.purpose != Purpose::second || same_grader(entry.grader, row.grader));
  });
  return last != kept.rend() && alike(*last) && !store.grades.query(number);
}

/// The grade for the same part that has a later time, or 0.
std::int64_t later_entry(std::span<const GradeRecord> entries, const GradeRecord& row) {
  for (const GradeRecord& entry : not_undone(entries)) {
    const bool covers = entry.part.empty() || entry.part == row.part;
    // An old grade for the whole case may still tell of the other eye, but must not lower this one.
    if ((covers || (row.part.empty() && row.grade.least < entry.grade.least)) &&
        entry.asked.purpose != Purpose::arrival && certainly_earlier(row.time, entry.time))
      return entry.number;
  }
  return 0;
}

/// A row that names a photograph grades its part. If the study does not know the file, all rows of its case
/// together grade the whole, as long as they can stand for all of it.
void resolve_parts(Store& store, GradeSheet& sheet) {
  std::map<std::string, std::size_t> rows;
  for (const GradeSheet::Row& row : sheet.rows) rows[row.record.id] += row.photo.empty() ? 0 : 1;
  for (GradeSheet::Row& row : sheet.rows) {
    const auto number =
        row.photo.empty() || !row.record.part.empty() ? std::nullopt : store.cases.number_of(row.record.id);
    if (!number) continue;
    const std::vector<Photo> photos = store.media.photos(*number);
    const auto same_file = [&](const Photo& photo) {
      return photo.path.filename() == std::filesystem::path(row.photo).filename();
    };
    auto found = std::ranges::find(photos, row.photo, &Photo::name);
    if (found == photos.end() && std::ranges::count_if(photos, same_file) == 1)
      found = std::ranges::find_if(photos, same_file);
    const bool whole = rows[row.record.id] >= photos.size() && !sheet.partly_blank.contains(row.record.id);
    row.record.part = found != photos.end() ? part_of(*found, photos) : whole ? "" : row.photo;
  }
}

void record_row(Store& store, std::int64_t number, GradeRecord record, bool from_log, double double_share,
                Taught& taught) {
  const std::vector<GradeRecord> entries = store.grades.of(number);
  if (is_known(store, number, entries, record)) return void(++taught.known);
  const Standing standing(entries);
  if (record.blinded && !from_log && !standing.is_by(record.grader) &&
      awaits_second(number, standing, double_share))
    record.asked.purpose = Purpose::second;
  const bool second = record.asked.purpose == Purpose::second && !from_log;
  if (!second) record.older_than = later_entry(entries, record);
  const auto last = std::find_if(entries.rbegin(), entries.rend(),
                                 [&](const GradeRecord& entry) { return overlap(entry, record); });
  const bool differs =
      record.part.empty()
          ? standing.grade && standing.grade != record.grade
          : last != entries.rend() && last->asked.purpose != Purpose::arrival && last->grade != record.grade;
  taught.corrections += differs && !second && record.older_than == 0 ? 1 : 0;
  taught.outdated += record.older_than != 0 ? 1 : 0;
  taught.reserved += store.groups.is_reserved(number) ? 1 : 0;
  ++taught.recorded;
  if (record.time.empty()) record.time = timestamp();
  log_grade(store, number, std::move(record));
}

void append(Store& store, std::int64_t case_number, std::vector<GradeRecord> entries, GradeRecord entry,
            const std::string& request) {
  if (!entry.part.empty()) entry.case_parts = parts_of(store.media.photos(case_number));
  entries.push_back(std::move(entry));
  store.grades.append(case_number, entries.back(), request, Standing(entries).grade);
}

}  // namespace

Taught record_sheet(Store& store, GradeSheet sheet, const std::string& grader) {
  Taught taught{.blank = sheet.ungraded};
  store.write([&] {
    taught.repairs = resolve_ids(store, sheet);
    resolve_parts(store, sheet);
    for (GradeSheet::Row& row : sheet.rows) {
      if (row.record.grader.empty() && row.record.asked.purpose != Purpose::arrival)
        row.record.grader = grader;
    }
    sheet.merge_repeats();
    sheet.check();

    const std::int64_t batch = store.grades.next_batch();
    const double double_share = store.settings.get().double_share;
    std::set<std::int64_t> doubtful;
    for (GradeSheet::Row& row : sheet.rows) {
      const std::int64_t number = store.cases.number_of(row.record.id).value();
      if (!row.record.part.empty() || row.record.asked.purpose == Purpose::second) doubtful.insert(number);
      row.record.batch = batch;
      record_row(store, number, std::move(row.record), sheet.is_log, double_share, taught);
    }
    for (const std::int64_t number : doubtful) {
      const Standing standing(store.grades.of(number));
      taught.partial += standing.grade ? 0 : 1;
      taught.disputes += standing.disputed ? 1 : 0;
    }
    if (taught.recorded > taught.reserved) store.models.outdate(Refit::with_new_grades);
  });
  return taught;
}

void log_grade(Store& store, std::int64_t case_number, GradeRecord entry, const std::string& request) {
  const GradeTable& grades = store.grades;
  std::vector<GradeRecord> entries = grades.of(case_number);
  if (const auto query = entry.undoes == 0 ? grades.query(case_number) : std::nullopt) {
    if (entry.asked.purpose == Purpose::none) entry.asked = *query;
    grades.close_query(case_number);
  }
  // The other part of one reading.
  if (!entry.part.empty() && entry.asked.purpose == Purpose::none && !entries.empty() &&
      entries.back().batch == entry.batch && same_grader(entries.back().grader, entry.grader))
    entry.asked = entries.back().asked;
  entry.blinded = entry.blinded && !grades.opinion_seen(case_number, entry.grader);
  if (!entry.blinded) grades.note_opinion_seen(case_number, entry.grader);
  append(store, case_number, std::move(entries), std::move(entry), request);
}

void log_arrival(Store& store, std::int64_t case_number, const std::string& part) {
  std::vector<GradeRecord> entries = store.grades.of(case_number);
  if (entries.empty()) return;
  GradeRecord arrival{.time = timestamp(), .batch = store.grades.next_batch(), .part = part};
  arrival.asked.purpose = Purpose::arrival;
  append(store, case_number, std::move(entries), std::move(arrival), "");
}

}  // namespace saccade
