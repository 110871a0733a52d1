#include <fmt/ranges.h>
#include "base/text.h"
#include "extract/catalogue.h"
#include "study/training/models.h"
#include "workflow/add_videos.h"
#include "workflow/encoders.h"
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
  std::vector<Profile> accepted =
      own ? std::vector{*own}
          : profiles_for(batch.detectors.empty() ? settings.detectors : batch.detectors, store.encoder());
  return gather(batch, accepted, settings.refer_at, context.observer, store.asked());
}

/// The first cases settle the detectors, and their classes the findings.
void settle_kind(Store& store, const Inputs& inputs, Observer& observer) {
  store.write([&] {
    if (inputs.profile.question().by_level && !store.findings().empty())
      throw Error(
          R"({}: fundus exams have no named findings. For other pictures, give "saccade set" an --encoder.)",
          store.path().string());
    if (!inputs.classes.empty() && store.grades.last() > 0)
      throw Error(
          R"({}: these labels are classes, but the study has grades of another kind. Name them with "saccade set )"
          R"(--findings", the one that it has been learning first.)",
          store.path().string());
    store.name_findings(inputs.classes);
    if (!inputs.classes.empty())
      observer.step(fmt::format("The labels are classes, so the study asks about each: {}.",
                                fmt::join(inputs.classes, ", ")));
    Settings settings = store.settings.get();
    if (!settings.detectors.empty() || inputs.profile.detectors.empty()) return;
    settings.detectors = inputs.profile.detectors;
    store.settings.put(settings);
  });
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

/// Returns whether there were any. Throws Error if all are missing.
bool drop_missing_videos(std::vector<Video>& videos, Observer& observer) {
  std::vector<std::string> missing;
  std::erase_if(videos, [&](const Video& video) {
    std::error_code fault;
    const bool gone = !exists(video.path, fault) && !fault;
    if (gone)
      missing.push_back(fmt::format("{}: the video is missing, and was not added.", video.path.string()));
    return gone;
  });
  if (videos.empty() && !missing.empty()) throw Errors(missing, "No video was found.");
  observer.notice_each("unreadable", missing, [](const std::string& text) { return text; });
  return !missing.empty();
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

/// With the grades for one finding.
bool add_inputs(Store& store, Inputs& inputs, const std::string& grader, const Context& context) {
  Observer& observer = context.observer;
  const bool has_photos = inputs.photo_count() > 0;
  const std::size_t renamed = has_photos ? recognise_photos(store, inputs) : 0;

  Intake intake(store, inputs.profile, grader);
  for (const Case& one : inputs.cases) intake.expect(one.group, one.grade.has_value());
  Pipeline pipeline(context, inputs.profile);
  Repeats repeated_videos;
  bool unreadable = false;
  if (has_photos) {
    unreadable = add_exams(store, inputs.cases, intake, pipeline, observer);
  } else if (inputs.videos.empty()) {
    hash_files(inputs);
    store.write([&] {  // rows cost little to read again, so they go in whole or not at all
      intake.put(inputs.cases);
      update_model(store);
    });
  } else {
    try {
      unreadable = add_videos(store, inputs.videos, intake, pipeline, repeated_videos);
    } catch (const Error& fault) {
      if (inputs.videos.size() == 1) throw;
      throw Errors(
          {fault.what()},
          "That video was not added, nor any after it. Those before it were, and will be skipped next time.");
    }
  }
  update_model(store);

  if (has_photos || !inputs.videos.empty())
    observer.step(
        fmt::format("Analysed {}.", counted(pipeline.analysed, has_photos ? "new photograph" : "new video")));
  observer.notice_each("repeat", repeated_videos, [](const auto& names) {
    return fmt::format("{} and {} are the same video, so they share a group.", names.first, names.second);
  });
  tell_counts(intake.counts(), renamed, observer);
  return unreadable || any_unreadable(inputs.cases);
}

}  // namespace

bool add(const AddOptions& options, const Context& context) {
  const Batch& batch = options.batch;
  // Bad input must not leave a new study behind.
  std::unique_ptr<Store> store = exists(options.study) ? open_study(options.study, context) : nullptr;
  const Encoder encoder = encoder_named(batch.encoder, context);
  const bool is_first = !store || !store->profile();
  if (store) store->choose_finding(batch.finding);
  if (store && !is_first) choose_encoder(*store, encoder);
  Inputs inputs = store && (!is_first || encoder.name.empty())
                      ? gather_for(*store, batch, context)
                      : gather(batch, profiles_for(batch.detectors, encoder), "", context.observer,
                               store ? store->asked() : Asked());
  if (is_first) refuse_foreign_pictures(inputs, context);
  const bool missing = drop_missing_videos(inputs.videos, context.observer);
  if (!store) store = open_study(options.study, context, IfMissing::create);
  if (is_first) choose_encoder(*store, encoder);
  settle_kind(*store, inputs, context.observer);
  store->choose_finding(batch.finding);

  std::optional<bool> unreadable;
  store->for_each_finding([&] {
    if (!unreadable)
      return void(unreadable = add_inputs(*store, inputs, grader_name(options.grader), context));
    // The cases are known by now, so only their grades are new.
    Observer silent;
    const Context quiet{silent, context.worker, context.threads, {}, context.time_limit};
    inputs = gather_for(*store, batch, quiet);
    drop_missing_videos(inputs.videos, silent);
    add_inputs(*store, inputs, grader_name(options.grader), quiet);
  });
  tell_where_it_stands(*store, context.observer);
  return unreadable == true || missing;
}

}  // namespace saccade
