#include "study/intake.h"

#include <map>
#include <set>
#include "base/files.h"
#include "base/hash.h"
#include "base/text.h"
#include "cases/likeness.h"
#include "cases/parts.h"
#include "study/audit/reserve.h"
#include "study/grading/grades.h"
#include "study/training/models.h"

namespace saccade {

Intake::Intake(Store& store, Profile profile, std::string grader)
    : store_(store),
      profile_(std::move(profile)),
      entry_{.grader = std::move(grader), .time = timestamp()},
      first_groups_(store.groups.names(kLeastGroupsToReserve)) {}

void Intake::expect(const std::string& group, bool graded) {
  if (first_groups_.size() < kLeastGroupsToReserve && std::ranges::count(first_groups_, group) == 0)
    first_groups_.push_back(group);
  if (graded) graded_groups_.insert(hash_of(group));
}

void Intake::put(std::span<const Case> cases) {
  store_.write([&] {
    // Another command may have changed the study since the last transaction.
    if (const std::optional<Profile> own = store_.profile(); !own) {
      store_.set_profile(profile_);
    } else if (own->extractor != profile_.extractor || own->columns != profile_.columns) {
      throw Error("{}: another command changed the study's features. Add these cases again.",
                  store_.path().string());
    }
    const std::uint64_t seed = reserve_seed(store_);
    const double share = first_groups_.size() < kLeastGroupsToReserve ? 0 : store_.settings.get().audit_share;
    const std::size_t changes = counts_.grades + counts_.mended + counts_.extended;
    const std::size_t new_features = counts_.mended + counts_.extended;
    put_each(cases, seed, share);
    if (counts_.grades + counts_.mended + counts_.extended > changes)
      store_.models.outdate(Refit::with_new_grades);
    if (counts_.mended + counts_.extended > new_features) store_.models.outdate_all(Refit::with_new_grades);
    outdate_model_if_pool_doubled(store_);
  });
}

void Intake::put_each(std::span<const Case> cases, std::uint64_t seed, double share) {
  const std::vector<std::optional<Likeness>> excused = beside_damage(cases);
  // A study's first rows need no looking up: their ids differ, and those of one group draw the same lot.
  const bool first_rows = profile_.source == Source::rows && store_.cases.last(INT64_MAX) == 0;
  for (const Case& one : cases) {
    const std::optional<StoredCase> stored = first_rows ? std::nullopt : store_.cases.find(one.id);
    if (stored) {
      const Likeness like = likeness(stored->record, one);
      put_known(
          *stored, one,
          like == Likeness::other && !excused.empty() ? excused[&one - cases.data()].value_or(like) : like);
    }
    const std::int64_t number = stored ? stored->number : put_new(one, seed, share, first_rows);
    if (profile_.source == Source::stills) store_.exams.put(number, one.visit ? *one.visit : Visit());
    if (one.grade) put_grades(number, one, !stored);
  }
}

/// A frame's row holds some of its neighbours', so it changes when one of those is lost or mended.
std::vector<std::optional<Likeness>> Intake::beside_damage(std::span<const Case> cases) {
  const std::size_t reach = profile_.neighbours.size();
  if (reach == 0) return {};
  std::set<std::pair<std::string, std::uint32_t>> was_lost, is_lost;
  std::set<std::string> videos;
  for (const Case& one : cases) {
    const Frame& frame = one.frame.value();
    if (one.status == Status::unreadable) is_lost.emplace(frame.video, frame.number);
    if (!videos.insert(frame.video).second) continue;
    for (const FrameState& stored : store_.media.frame_states(frame.video)) {
      if (stored.status == Status::unreadable) was_lost.emplace(frame.video, stored.number);
    }
  }
  std::vector<std::optional<Likeness>> excused;
  for (const Case& one : cases) {
    const Frame& frame = one.frame.value();
    const auto near = [&](const auto& lost) {
      const auto found =
          lost.lower_bound({frame.video, frame.number - std::min<std::size_t>(frame.number, reach)});
      return found != lost.end() && found->first == frame.video && found->second <= frame.number + reach;
    };
    excused.push_back(near(is_lost)    ? Likeness::lesser
                      : near(was_lost) ? std::optional(Likeness::mended)
                                       : std::nullopt);
  }
  return excused;
}

std::int64_t Intake::put_new(const Case& one, std::uint64_t seed, double share, bool among_first) {
  const std::string group = among_first ? one.group : join_groups(one, one.group);
  std::optional<bool> others;
  if (!among_first) others = store_.groups.is_reserved(group);
  // Cases that arrive graded all train, and a group stays whole. But an audit must keep its sample.
  const bool graded =
      graded_groups_.contains(hash_of(one.group)) && !(others == true && store_.groups.is_audited(group));
  if (graded && others == true) store_.groups.set_reserved(group, false);
  const bool reserved = !graded && others.value_or(draws_reserve(group, seed, share));

  const std::int64_t number = store_.cases.insert(one, group, reserved);
  if (!one.photos.empty()) store_.media.replace_photos(number, one.photos);
  if (counts_.added++ == 0) store_.cases.note({number, entry_.time});
  counts_.reserved += reserved ? 1 : 0;
  return number;
}

/// A grade that was logged before is not logged again, or it would undo a correction made since.
void Intake::put_grades(std::int64_t number, const Case& one, bool is_new) {
  std::map<std::string, Grade> by_part;
  for (const Photo& photo : one.photos) {
    if (!photo.grade) continue;
    Grade& grade = by_part.try_emplace(part_of(photo, one.photos), *photo.grade).first->second;
    grade = grade.with(*photo.grade);
  }
  if (by_part.empty()) by_part[""] = one.grade.value();
  const std::vector<GradeRecord> earlier = is_new ? std::vector<GradeRecord>() : store_.grades.of(number);
  for (const auto& given : by_part) {
    std::tie(entry_.part, entry_.grade) = given;
    const auto is_this = [&](const GradeRecord& entry) {
      return entry.asked.purpose != Purpose::arrival &&
             (entry.part.empty() ? entry.grade == one.grade
                                 : entry.part == entry_.part && entry.grade == entry_.grade);
    };
    if (std::ranges::any_of(earlier, is_this)) continue;
    if (counts_.grades++ == 0) entry_.batch = store_.grades.next_batch();
    is_new&& entry_.part.empty() ? store_.grades.append(number, entry_, "", entry_.grade)
                                 : log_grade(store_, number, entry_);
  }
}

void Intake::put_known(const StoredCase& stored, const Case& one, Likeness like) {
  if (like == Likeness::other) throw id_taken(store_, one.id);
  ++(like == Likeness::mended     ? counts_.mended
     : like == Likeness::extended ? counts_.extended
                                  : counts_.known);
  if (like == Likeness::lesser) return;
  if (like != Likeness::same) {
    store_.cases.replace_features(stored.number, one);
    join_groups(one, stored.record.group);  // the mended photograph may be a repeat
  }
  const std::vector<Photo>& had = stored.record.photos;
  const bool elsewhere =
      !one.photos.empty() && !std::ranges::equal(had, one.photos, {}, &Photo::path,
                                                 [](const Photo& photo) { return lasting_path(photo.path); });
  if (like != Likeness::same || elsewhere) store_.media.replace_photos(stored.number, one.photos);
  counts_.moved += like == Likeness::same && elsewhere && !had.empty() ? 1 : 0;
  if (like == Likeness::same) return;
  store_.for_every_finding([&] {
    if (!is_described(one)) log_arrival(store_, stored.number, "");
    for (const Photo& photo : one.photos) {
      const auto is_it = [&](const Photo& old) {
        return old.description.pixel_hash == photo.description.pixel_hash;
      };
      if (std::ranges::none_of(had, is_it)) log_arrival(store_, stored.number, part_of(photo, one.photos));
    }
  });
}

/// Joins the case's group with that of any case that holds one of the same pictures, and returns the result.
std::string Intake::join_groups(const Case& one, std::string group) {
  group = store_.groups.joined_to(group);
  join_repeats(one, counts_.repeats, [&](std::uint64_t pixel_hash) -> std::optional<std::string> {
    const auto number = store_.media.case_with_picture(pixel_hash, one.id);
    if (!number) return std::nullopt;
    const Case twin = store_.cases.load(*number).record;
    store_.groups.join(std::exchange(group, twin.group), twin.group);
    return twin.id;
  });
  return group;
}

Error id_taken(const Store& store, const std::string& id) {
  return Error(
      R"({}: case "{}" is there already, with other content. Give the new one another id, or remove the old one first.)",
      store.path().string(), id);
}

}  // namespace saccade
