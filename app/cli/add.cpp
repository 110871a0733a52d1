#include "app/cli/batch.h"
#include "app/cli/open_study.h"
#include "app/cli/renew_features.h"
#include "app/cli/terminal.h"
#include "core/table/text.h"
#include "imaging/analyse/study_exams.h"
#include "imaging/analyse/study_videos.h"
#include "imaging/retina/shipped.h"

namespace saccade {
namespace {

std::vector<Extractor> accepted_by(Study& study) {
  if (const std::optional<Extractor> own = study.extractor()) return {*own};
  for (const DetectorSet set : kDetectorSets) {
    if (study.settings().detectors == name_of(set)) return any_input(set);
  }
  return any_input({});
}

/// A study of another version's features, whose photographs had moved, may find them among the inputs.
void renew_from_inputs(Study& study, const BatchOptions& batch) {
  const std::optional<Extractor> extractor = renewed_extractor(study);
  if (!extractor) return;
  follow_moved_photos(study, gather_inputs(batch.inputs, {*extractor}, study.settings().line, batch.frames));
  renew_features(study);
}

void resolve_detectors(Study& study, const Extractor& extractor) {
  study.write([&] {
    Settings settings = study.settings();
    if (!extractor.is_fundus() || !settings.detectors.empty()) return;
    settings.detectors = name_of(detectors_of(extractor));
    study.store(settings);
  });
}

void say_counts(const IntakeCounts& counts, std::size_t renamed) {
  say_repeats(counts.repeats);
  say(fmt::format(
      "Added {}{}.", counted(counts.added, "case"),
      counts.reserved > 0 ? fmt::format(", {} of them to the audit's reserve", counts.reserved) : ""));
  if (counts.known > 0)
    say(fmt::format("Skipped {} that the study has already.", counted(counts.known, "case")));
  if (counts.moved > 0)
    say(fmt::format("Found the photographs of {} in a new place.", counted(counts.moved, "case")));
  if (renamed > 0)
    say(fmt::format("Kept the old ids of {} whose paths have changed.", counted(renamed, "case")));
  if (counts.mended > 0)
    say(fmt::format("Mended {} that had an unreadable photograph.", counted(counts.mended, "case")));
  if (counts.grades > 0) say(fmt::format("Recorded {} that came along.", counted(counts.grades, "grade")));
}

ExitStatus add_video_inputs(Study& study, const Inputs& inputs, const AddOptions& options) {
  VideoWorker worker = own_video_worker(options.batch.threads);
  ExitStatus status = kDone;
  std::size_t analysed = 0;
  const auto analyse_one = [&](const Video& video) {
    std::vector<Exam> exams = analyse_video(worker, video);
    status = std::max(status, exit_status_of(exams));
    ++analysed;
    return exams;
  };
  IntakeCounts counts;
  try {
    counts = add_videos(study, inputs.videos, grader_name(options.grader), analyse_one);
  } catch (const Error& fault) {
    if (inputs.videos.size() == 1) throw;
    throw Errors(
        {fault.what()},
        "That video was not added, nor any after it. Those before it were, and will be skipped next time.");
  }
  say(fmt::format("Analysed {}.", counted(analysed, "new video")));
  say_each(std::exchange(counts.repeats, {}), [](const auto& names) {
    return fmt::format("{} and {} are the same video, so they share a group.", names.first, names.second);
  });
  say_counts(counts, 0);
  say_where_it_stands(status_of(study));
  return status;
}

}  // namespace

ExitStatus add(const AddOptions& options) {
  // Bad input must not leave a new study behind.
  std::unique_ptr<Study> study = exists(options.study) ? open_study(options.study) : nullptr;
  if (study) renew_from_inputs(*study, options.batch);
  Inputs inputs =
      study ? gather(options.batch.inputs, accepted_by(*study), study->settings().line, options.batch.frames)
            : gather(options.batch.inputs, any_input({}), ReferralLine::any, options.batch.frames);
  if (!study) study = open_study(options.study, Study::IfMissing::create);

  if (!inputs.videos.empty()) return add_video_inputs(*study, inputs, options);
  resolve_detectors(*study, inputs.extractor);
  const std::size_t renamed = recognise_photos(*study, inputs);
  const std::size_t waiting = photos_to_analyse(inputs.exams);
  IntakeCounts counts;
  watch_analysis(inputs.exams, [&](const PhotoObserver& watch) {
    counts = add_exams(*study, inputs, pipeline_for(inputs.extractor, options.batch.threads),
                       grader_name(options.grader), watch);
  });
  if (inputs.photo_count() > 0) say(fmt::format("Analysed {}.", counted(waiting, "new photograph")));
  say_counts(counts, renamed);
  say_where_it_stands(status_of(*study));
  return exit_status_of(inputs.exams);
}

}  // namespace saccade
