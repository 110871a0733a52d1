#include "workflow/renew_features.h"

#include <tbb/parallel_for_each.h>

#include "base/hash.h"
#include "base/text.h"
#include "extract/catalogue.h"
#include "study/training/models.h"
#include "workflow/known_photos.h"

namespace saccade {
namespace {

/// It stops at the first that is not, which keeps it quick enough for every command.
bool all_photographs_at_hand(Store& store) {
  constexpr std::size_t kPart = 64;
  for (std::vector<StoredCase> part;
       !(part = store.cases.from(part.empty() ? 0 : part.back().number + 1, kPart)).empty();) {
    for (const StoredCase& one : part) {
      const std::vector<Photo> photos = store.cases.load(one.number).record.photos;
      const auto is_gone = [](const Photo& photo) {
        std::error_code ignored;
        return photo.description.pixel_hash != 0 && !std::filesystem::exists(photo.path, ignored);
      };
      if (photos.empty() || std::ranges::any_of(photos, is_gone)) return false;
    }
  }
  return true;
}

}  // namespace

std::vector<Case> analyse_study_again(Store& store, const Profile& profile, const Context& context) {
  std::vector<Case> exams;
  store.cases.for_each([&](StoredCase stored) {
    if (stored.record.photos.empty()) {
      throw Error(
          R"({}: case "{}" came as a row of features, so other detectors cannot see it. Add its photographs first.)",
          store.path().string(), stored.record.id);
    }
    exams.push_back({.id = stored.record.id, .photos = std::move(stored.record.photos)});
  });
  tbb::parallel_for_each(exams, [&](Case& exam) {
    for (Photo& photo : exam.photos) {
      if (photo.description.pixel_hash == 0)
        photo.extractor = profile.extractor;  // unreadable to any detectors
      if (photo.extractor == profile.extractor || hash_of_file(photo.path) == photo.file_hash) continue;
      throw Error(
          R"({}: this photograph of case "{}" has moved or changed. Add it again from where it is now.)",
          photo.path.string(), exam.id);
    }
  });
  context.observer.step(
      fmt::format("Computing the features of {} again. The grades stay.", counted(exams.size(), "exam")));
  Pipeline pipeline(context, profile);
  analyse_in_steps(pipeline, exams, [&](std::span<const Case> finished) {
    store.write([&] {
      for (const Case& exam : finished) {
        if (const auto number = store.cases.number_of(exam.id))
          store.media.replace_photos(*number, exam.photos);
      }
    });
  });
  return exams;
}

void replace_features(Store& store, std::span<const Case> exams, const Profile& profile) {
  store.write([&] {
    auto exam = exams.begin();
    store.cases.for_each([&](const StoredCase& stored) {
      exam = std::ranges::find(exam, exams.end(), stored.record.id, &Case::id);
      if (exam == exams.end())
        throw Error("{}: cases were added meanwhile. Give the command again.", store.path().string());
      store.cases.replace_features(stored.number, *exam);
    });
    store.set_profile(profile);
    store.models.outdate(Refit::from_scratch);
  });
}

std::optional<Profile> renewed_profile(Store& store) {
  const std::optional<Profile> own = store.profile();
  if (!own || own->source != Source::stills || !own->extractor.starts_with(own->family)) return std::nullopt;
  const Profile& current = newest_listing_of(own->extractor).profile;
  return current.extractor == own->extractor ? std::nullopt : std::optional(current);
}

void renew_features(Store& store, const Context& context) {
  const std::optional<Profile> profile = renewed_profile(store);
  if (!profile) return;
  // Detectors that are still at hand go on serving a study that cannot leave them.
  if (has_detectors(store.required_profile()) && (store.models.pin() || !all_photographs_at_hand(store)))
    return;
  if (store.models.pin()) {
    throw Error(
        R"({0}: the pinned model needs the detectors of another version. Screen with that version, or )"
        R"(move on with "saccade set {0} --detectors {1} --pin none".)",
        store.path().string(), profile->detectors);
  }
  replace_features(store, analyse_study_again(store, *profile, context), *profile);
  update_model(store);
}

}  // namespace saccade
