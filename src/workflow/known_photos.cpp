#include "workflow/known_photos.h"

#include <tbb/parallel_for_each.h>
#include <unordered_set>

#include "base/hash.h"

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

void hash_files(Inputs& inputs) {
  tbb::parallel_for_each(inputs.cases, [](Case& exam) {
    for (Photo& photo : exam.photos) photo.file_hash = hash_of_file(photo.path);
  });
}

bool has_moved_to(const Case& stored, const Case& exam) {
  std::error_code ignored;
  return std::ranges::is_permutation(stored.photos, exam.photos, {}, &Photo::file_hash, &Photo::file_hash) &&
         std::ranges::none_of(stored.photos, [&](const Photo& photo) { return exists(photo.path, ignored); });
}

}  // namespace

std::size_t recognise_photos(Store& store, Inputs& inputs) {
  hash_files(inputs);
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
    if (exam.named || store.cases.number_of(exam.id) || !has_moved_to(holder.record, exam) ||
        !ids.insert(holder.record.id).second)
      return;
    exam.id = holder.record.id;
    ++renamed;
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
