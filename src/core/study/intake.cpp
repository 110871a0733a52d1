#include "core/study/intake.h"

#include <algorithm>
#include <set>

#include "core/hash.h"
#include "core/study/database.h"
#include "core/study/grades.h"
#include "core/study/models.h"
#include "core/study/reserve.h"

namespace saccade {

Intake::Intake(Study& study, Extractor extractor, std::span<const Case* const> arriving, std::string grader)
    : study_(study), extractor_(std::move(extractor)), grader_(std::move(grader)), time_(timestamp()) {
  std::set<std::string> groups;
  study.read([&] {
    auto& row =
        study.database().query("SELECT DISTINCT group_name FROM cases LIMIT ?", kLeastGroupsToReserve);
    while (row.executeStep()) groups.insert(row.getColumn(0).getString());
  });
  for (const Case* one : arriving) {
    if (groups.size() < kLeastGroupsToReserve) groups.insert(one->group);
    if (one->grade) graded_groups_.insert(hash_of(one->group));
  }
  enough_groups_ = groups.size() >= kLeastGroupsToReserve;
}

void Intake::put(const std::function<std::optional<StoredCase>()>& source) {
  study_.write([&] {
    open_transaction();
    const std::size_t changes = counts_.grades + counts_.mended;
    while (std::optional<StoredCase> one = source()) {
      if (const auto stored = find_case(study_, one->record.id)) {
        put_known(*stored, *one);
      } else {
        put_new(*one);
      }
      // A grade that was logged before is not logged again, or it would undo a correction made since.
      if (const auto& grade = one->record.grade; grade && !was_ever_given(study_, one->number, *grade)) {
        if (!batch_) batch_ = next_batch(study_);
        log_grade(study_, one->number, *batch_, {.grade = *grade, .grader = grader_, .time = time_});
        ++counts_.grades;
      }
    }
    if (counts_.grades + counts_.mended > changes) outdate_model(study_, Refit::with_new_grades);
    outdate_model_if_pool_doubled(study_);
  });
}

/// Another command may have changed the study since the last transaction.
void Intake::open_transaction() {
  if (const std::optional<Extractor> own = study_.extractor(); !own) {
    study_.store(extractor_);
  } else if (own->name != extractor_.name || own->columns != extractor_.columns) {
    throw Error("{}: another command changed the study's features. Add these cases again.",
                study_.path().string());
  }
  seed_ = reserve_seed(study_);
  share_ = study_.settings().audit_share;
}

void Intake::put_new(StoredCase& one) {
  Database& database = study_.database();
  const Case& record = one.record;
  const std::string group = group_of(one);
  const bool graded = graded_groups_.contains(hash_of(record.group));
  const auto others = database.number("SELECT reserved FROM cases WHERE group_name = ?", group);
  // Cases that arrive graded all train, and a group stays whole.
  if (graded && others == 1) database.execute("UPDATE cases SET reserved = 0 WHERE group_name = ?", group);
  const bool reserved =
      !graded && (others ? *others == 1 : enough_groups_ && draws_reserve(group, seed_, share_));
  database.execute("INSERT INTO cases VALUES (NULL, ?, ?, 0, 0, ?, ?, ?, '', NULL)", hash_of(record.id),
                   reserved, record.id, record.group, group);
  one.number = database.last_inserted();
  if (counts_.added == 0) database.execute("INSERT INTO arrivals VALUES (?, ?)", one.number, time_);
  store_features(study_, one);
  if (!one.photos.empty()) store_photos(study_, one);
  ++counts_.added;
  counts_.reserved += reserved ? 1 : 0;
}

void Intake::put_known(const StoredCase& stored, StoredCase& one) {
  const Likeness like = likeness(stored, one);
  if (like == Likeness::other) throw id_taken(study_, one.record.id);
  one.number = stored.number;
  ++(like == Likeness::mended ? counts_.mended : counts_.known);
  if (like == Likeness::lesser) return;
  if (like == Likeness::mended) {
    store_features(study_, one);
    one.record.group = stored.record.group;
    std::ignore = group_of(one);  // the mended photograph may be a repeat
  }
  const bool elsewhere =
      !std::ranges::equal(stored.photos, one.photos, {}, &StoredPhoto::path, &StoredPhoto::path);
  if (like == Likeness::mended || (elsewhere && !one.photos.empty())) store_photos(study_, one);
  counts_.moved +=
      like == Likeness::same && elsewhere && !one.photos.empty() && !stored.photos.empty() ? 1 : 0;
}

/// The patient's group, joined with that of any case that holds one of the same pictures.
std::string Intake::group_of(const StoredCase& one) {
  Database& database = study_.database();
  std::string group = one.record.group;
  auto& joined =
      database.query("SELECT group_name FROM cases WHERE patient = ? AND patient <> group_name", group);
  if (joined.executeStep()) group = joined.getColumn(0).getString();
  for (const StoredPhoto& photo : one.photos) {
    if (!photo.shows_retina) continue;
    auto& twin = database.query(
        "SELECT id, group_name FROM photos JOIN cases ON number = case_number WHERE pixel_hash = ? AND id <> "
        "?",
        photo.pixel_hash, one.record.id);
    if (!twin.executeStep()) continue;
    const std::pair repeat(twin.getColumn(0).getString(), one.record.id);
    const std::string into = twin.getColumn(1).getString();
    twin.reset();
    if (counts_.repeats.empty() || counts_.repeats.back() != repeat) counts_.repeats.push_back(repeat);
    join_groups(std::exchange(group, into), into);
  }
  return group;
}

/// What has been in the pool cannot go back to the reserve.
void Intake::join_groups(const std::string& from, const std::string& into) {
  Database& database = study_.database();
  database.execute("UPDATE cases SET group_name = ? WHERE group_name = ?", into, from);
  database.execute(
      "UPDATE cases SET reserved = (SELECT min(reserved) FROM cases WHERE group_name = ?1) WHERE group_name "
      "= ?1",
      into);
}

}  // namespace saccade
