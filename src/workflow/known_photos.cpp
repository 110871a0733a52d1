#include "workflow/known_photos.h"

#include <tbb/parallel_for_each.h>
#include <unordered_set>

#include "base/files.h"
#include "base/hash.h"
#include "cases/grade_sheet.h"
#include "cases/likeness.h"

namespace saccade {
namespace {

/// Visits each of the study's cases that has a file of one of these exams.
void for_each_holder(Store& store, Inputs& inputs,
                     const std::function<void(Case&, const Photo&, StoredCase)>& visit) {
  for (Case& exam : inputs.cases) {
    for (const Photo& photo : exam.photos) {
      for (const std::int64_t number : store.media.cases_with_file(photo.file_hash))
        visit(exam, photo, store.cases.load(number));
    }
  }
}

bool has_moved_to(const Case& stored, const Case& exam) {
  std::error_code ignored;
  return std::ranges::is_permutation(stored.photos, exam.photos, {}, &Photo::file_hash, &Photo::file_hash) &&
         std::ranges::none_of(stored.photos, [&](const Photo& photo) { return exists(photo.path, ignored); });
}

/// Whether the study would have given this exam that id: with a suffix, or, before ids came from tags, by its
/// path.
bool may_be_known_as(const Case& exam, const Case& holder) {
  if (exam.naming == Case::Naming::by_path) return holder.id.starts_with(exam.id + '~');
  const auto same_name = [&](const Photo& photo) {
    return std::ranges::count(exam.photos, photo.path.filename(),
                              [](const Photo& own) { return own.path.filename(); }) > 0;
  };
  const auto patient = [](const Case& one) { return one.group.substr(0, one.group.rfind('@')); };
  return exam.naming == Case::Naming::by_tags && std::ranges::all_of(holder.photos, same_name) &&
         (exam.group == exam.id || patient(exam) == patient(holder));
}

bool is_one_exam(const Case& stored, const Case& exam) {
  const auto among = [&](auto read) {
    return std::ranges::any_of(stored.photos, [&](const Photo& old) {
      return std::ranges::any_of(exam.photos, [&](const Photo& photo) { return read(old) == read(photo); });
    });
  };
  if (exam.naming == Case::Naming::by_tags) return true;
  const auto replaced = [&](const Photo& old) {
    return old.description.pixel_hash != 0 && std::ranges::any_of(exam.photos, [&](const Photo& photo) {
             return photo.name == old.name && photo.file_hash != old.file_hash;
           });
  };
  if (std::ranges::any_of(stored.photos, replaced)) return false;
  const bool same_patient =
      exam.naming == Case::Naming::by_table && exam.group != exam.id && exam.group == stored.group;
  const auto in_place = [](const Photo& old) { return hash_of_file(old.path) == old.file_hash; };
  const auto beside = [&] {
    return among([](const Photo& photo) { return lasting_path(photo.path).parent_path(); }) &&
           std::ranges::all_of(stored.photos, in_place);
  };
  // One eye again, under another name, may as well be another visit.
  return among([](const Photo& photo) { return photo.file_hash.empty() ? photo.name : photo.file_hash; }) ||
         (!among([](const Photo& photo) { return photo.part; }) && (same_patient || beside()));
}

}  // namespace

void hash_files(Inputs& inputs) {
  tbb::parallel_for_each(inputs.cases, [](Case& exam) {
    for (Photo& photo : exam.photos) photo.file_hash = hash_of_file(photo.path);
  });
}

void name_new_visit(Store& store, Case& exam) {
  const std::optional<std::int64_t> number =
      exam.visit && !exam.visit->date.empty() ? store.cases.number_of(exam.id) : std::nullopt;
  const std::string date = number ? store.exams.find(*number).value_or(ExamRecord()).visit.date : "";
  if (!date.empty() && date != exam.visit->date && exam.naming != Case::Naming::by_tags)
    exam.id.append("_").append(exam.visit->date);
}

void complete_exams(Store& store, std::span<Case> exams) {
  store.read([&] {
    for (Case& exam : exams) {
      name_new_visit(store, exam);
      const std::optional<StoredCase> stored = store.cases.find(exam.id);
      if (!stored || !is_one_exam(stored->record, exam)) continue;
      const std::vector<Photo> arriving = exam.photos;
      auto place = exam.photos.begin();
      for (const Photo& old : stored->record.photos) {
        const bool unreadable = old.description.pixel_hash == 0;
        const auto stands_for_it = [&](const Photo& photo) {
          const bool retake = !old.part.empty() && photo.part == old.part && photo.extractor.empty();
          return photo.file_hash == old.file_hash || (unreadable && (retake || photo.name == old.name)) ||
                 lasting_path(photo.path) == old.path;
        };
        if (std::ranges::none_of(arriving, stands_for_it)) place = exam.photos.insert(place, old) + 1;
      }
    }
  });
}

bool tell_apart(Store& store, Case& exam) {
  const std::optional<StoredCase> stored = store.cases.find(exam.id);
  if (!stored || likeness(stored->record, exam) != Likeness::other) return true;
  if (exam.naming != Case::Naming::by_path) return false;
  std::uint64_t pictures = 0;
  for (const Photo& photo : exam.photos) pictures += photo.description.pixel_hash;
  const bool own_group = exam.group == exam.id;
  exam.id += fmt::format("~{:08x}", pictures >> 32U);
  if (own_group) exam.group = exam.id;
  return true;
}

void adopt_known_id(Store& store, Case& exam) {
  const auto number = exam.photos.empty() ? std::nullopt
                                          : store.media.case_with_picture(
                                                exam.photos.front().description.pixel_hash, exam.id);
  if (!number) return;
  const Case holder = store.cases.load(*number).record;
  if (may_be_known_as(exam, holder) && likeness(holder, exam) == Likeness::same) exam.id = holder.id;
}

/// Where the study has a photograph as an exam of its own, under its whole name, it stays one.
static void keep_exams_apart(Store& store, std::vector<Case>& exams) {
  std::vector<Case> parted;
  for (Case& exam : exams) {
    const Case blank{.group = exam.group, .naming = exam.naming};
    const std::size_t before = parted.size();
    std::erase_if(exam.photos, [&](const Photo& photo) {
      const std::string id = without_extension(photo.name);
      const auto number =
          exam.naming == Case::Naming::by_path && id != exam.id ? store.cases.number_of(id) : std::nullopt;
      if (!number || std::ranges::count(store.media.cases_with_file(photo.file_hash), *number) == 0)
        return false;
      Case& own = parted.emplace_back(blank);
      std::tie(own.id, own.photos, own.grade, own.visit) =
          std::tuple(id, std::vector{photo}, photo.grade, exam.visit);
      return true;
    });
    if (parted.size() > before) exam.grade.reset();
    for (const Photo& photo : exam.photos) {
      if (photo.grade) exam.grade = photo.grade->with(exam.grade.value_or(*photo.grade));
    }
    if (parted.size() == before || !exam.photos.empty()) parted.push_back(std::move(exam));
  }
  exams = std::move(parted);
}

std::size_t recognise_photos(Store& store, Inputs& inputs) {
  hash_files(inputs);
  store.read([&] { keep_exams_apart(store, inputs.cases); });
  std::unordered_set<std::string> ids;
  for (const Case& exam : inputs.cases) ids.insert(exam.id);
  std::size_t renamed = 0;
  const auto recognise = [&](Case& exam, const Photo& /*photo*/, const StoredCase& holder) {
    for (Photo& photo : exam.photos) {
      for (const Photo& stored : holder.record.photos) {
        // An unreadable file is tried again, since the cause may have passed.
        if (stored.file_hash == photo.file_hash && stored.extractor == inputs.profile.extractor &&
            stored.description.pixel_hash != 0)
          std::tie(photo.description, photo.extractor) = std::tie(stored.description, stored.extractor);
      }
    }
    const bool is_new = !store.cases.number_of(exam.id);
    const bool moved = is_new && exam.naming == Case::Naming::by_path && has_moved_to(holder.record, exam);
    const bool known =
        (is_new || exam.naming == Case::Naming::by_path) && may_be_known_as(exam, holder.record);
    if (!(moved || known) || !ids.insert(holder.record.id).second) return;
    exam.id = holder.record.id;
    renamed += moved ? 1 : 0;
  };
  store.read([&] { for_each_holder(store, inputs, recognise); });
  return renamed;
}

void follow_moved_photos(Store& store, Inputs inputs) {
  hash_files(inputs);
  const auto follow = [&](Case& /*exam*/, const Photo& photo, StoredCase holder) {
    for (Photo& stored : holder.record.photos) {
      if (stored.file_hash == photo.file_hash && hash_of_file(stored.path) != stored.file_hash)
        stored.path = photo.path;
    }
    store.media.replace_photos(holder.number, holder.record.photos);
  };
  store.write([&] { for_each_holder(store, inputs, follow); });
}

void analyse_in_steps(Pipeline& pipeline, std::span<Case> exams,
                      const std::function<void(std::span<const Case>)>& keep) {
  using Clock = std::chrono::steady_clock;
  std::size_t kept = 0;
  Clock::time_point last = Clock::now();
  pipeline.analyse(exams, [&](std::size_t finished) {
    if (finished < exams.size() && Clock::now() - last < std::chrono::seconds(1)) return;
    keep(exams.subspan(kept, finished - kept));
    kept = finished;
    last = Clock::now();
  });
}

}  // namespace saccade
