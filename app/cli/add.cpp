#include "app/cli/batch.h"
#include "app/cli/open_study.h"
#include "app/cli/terminal.h"
#include "core/table/text.h"
#include "imaging/analyse/study_exams.h"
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

void resolve_detectors(Study& study, const Extractor& extractor) {
  study.write([&] {
    Settings settings = study.settings();
    if (extractor.is_table() || !settings.detectors.empty()) return;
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

}  // namespace

ExitStatus add(const AddOptions& options) {
  // Bad input must not leave a new study behind.
  std::unique_ptr<Study> study = exists(options.study) ? open_study(options.study) : nullptr;
  Inputs inputs = study ? gather(options.batch.inputs, accepted_by(*study), study->settings().line)
                        : gather(options.batch.inputs, any_input({}), ReferralLine::any);
  if (!study) study = open_study(options.study, Study::IfMissing::create);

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
  say_where_it_stands(*study);
  return exit_status_of(inputs.exams);
}

}  // namespace saccade
