#include "base/text.h"
#include "extract/catalogue.h"
#include "study/training/models.h"
#include "workflow/add_videos.h"
#include "workflow/known_photos.h"
#include "workflow/renew_features.h"
#include "workflow/study.h"

namespace saccade {
namespace {

Inputs gather_for(Store& store, const Batch& batch, const Context& context) {
  const Settings settings = store.settings.get();
  // A study whose detectors are gone, and whose photographs had moved, may find them among the inputs.
  if (const std::optional<Profile> renewed = renewed_profile(store);
      renewed && !has_detectors(store.required_profile())) {
    Observer silent;
    follow_moved_photos(store, gather(batch, {*renewed}, settings.refer_at, silent));
    renew_features(store, context);
  }
  const std::optional<Profile> own = store.profile();
  return gather(batch, own ? std::vector{*own} : profiles_for(settings.detectors), settings.refer_at,
                context.observer);
}

/// Stores the exams as they are finished. Returns whether any had to be left out.
bool add_exams(Store& store, std::span<Case> exams, Intake& intake, Pipeline& pipeline, Observer& observer) {
  complete_exams(store, exams);
  bool left_out = false;
  analyse_in_steps(pipeline, exams, [&](std::span<const Case> finished) {
    store.write([&] {
      std::vector<Case> kept;
      for (Case exam : finished) {
        const std::string id = exam.id;
        if (!tell_apart(store, exam)) {
          observer.notice({"identity", fmt::format("Not added: {}", id_taken(store, id).what())});
          left_out = true;
          continue;
        }
        if (exam.id != id)
          observer.notice({"identity", fmt::format(R"(The study has another exam "{}", so this one is "{}".)",
                                                   id, exam.id)});
        kept.push_back(std::move(exam));
      }
      intake.put(kept);
    });
  });
  return left_out;
}

void tell_counts(const IntakeCounts& counts, std::size_t renamed, Observer& observer) {
  const auto tell = [&](std::size_t count, std::string_view before, std::string_view noun,
                        std::string_view after) {
    if (count > 0) observer.step(fmt::format("{} {} {}.", before, counted(count, noun), after));
  };
  tell_repeats(counts.repeats, observer);
  observer.step(fmt::format(
      "Added {}{}.", counted(counts.added, "case"),
      counts.reserved > 0 ? fmt::format(", {} of them to the audit's reserve", counts.reserved) : ""));
  tell(counts.known, "Skipped", "case", "that the study has already");
  tell(counts.moved, "Found the photographs of", "case", "in a new place");
  tell(renamed, "Kept the old ids of", "case", "whose paths have changed");
  tell(counts.mended, "Mended", "case", "that had an unreadable photograph");
  tell(counts.extended, "Gave", "case", "a photograph that came late");
  tell(counts.grades, "Recorded", "grade", "that came along");
}

}  // namespace

bool add(const AddOptions& options, const Context& context) {
  Observer& observer = context.observer;
  // Bad input must not leave a new study behind.
  std::unique_ptr<Store> store = exists(options.study) ? open_study(options.study, context) : nullptr;
  Inputs inputs = store ? gather_for(*store, options.batch, context)
                        : gather(options.batch, profiles_for(options.batch.detectors), "", observer);
  if (!store) store = open_study(options.study, context, IfMissing::create);
  store->write([&] {
    Settings settings = store->settings.get();
    if (!settings.detectors.empty() || inputs.profile.detectors.empty()) return;
    settings.detectors = inputs.profile.detectors;
    store->settings.put(settings);
  });

  const bool has_photos = inputs.photo_count() > 0;
  const std::size_t renamed = has_photos ? recognise_photos(*store, inputs) : 0;
  Intake intake(*store, inputs.profile, grader_name(options.grader));
  for (const Case& one : inputs.cases) intake.expect(one.group, one.grade.has_value());
  Pipeline pipeline(context, inputs.profile);
  Repeats repeated_videos;
  bool unreadable = false;
  if (has_photos) {
    unreadable = add_exams(*store, inputs.cases, intake, pipeline, observer);
  } else if (inputs.videos.empty()) {
    store->write([&] {  // rows cost little to read again, so they go in whole or not at all
      intake.put(inputs.cases);
      update_model(*store);
    });
  } else {
    try {
      unreadable = add_videos(*store, inputs.videos, intake, pipeline, repeated_videos);
    } catch (const Error& fault) {
      if (inputs.videos.size() == 1) throw;
      throw Errors(
          {fault.what()},
          "That video was not added, nor any after it. Those before it were, and will be skipped next time.");
    }
  }
  update_model(*store);

  if (has_photos || !inputs.videos.empty())
    observer.step(
        fmt::format("Analysed {}.", counted(pipeline.analysed, has_photos ? "new photograph" : "new video")));
  observer.notice_each("repeat", repeated_videos, [](const auto& names) {
    return fmt::format("{} and {} are the same video, so they share a group.", names.first, names.second);
  });
  tell_counts(intake.counts(), renamed, observer);
  tell_where_it_stands(status_of(*store), observer);
  return unreadable || any_unreadable(inputs.cases);
}

}  // namespace saccade
