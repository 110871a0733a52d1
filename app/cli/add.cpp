#include "app/cli/batch.h"
#include "app/cli/open_study.h"
#include "app/cli/terminal.h"
#include "core/table/text.h"
#include "imaging/analyse/study_exams.h"

namespace saccade {
namespace {

std::vector<Extractor> accepted_by(Study& study) {
  if (const std::optional<Extractor> own = study.extractor()) return {*own};
  const bool classic = study.settings().detectors == name_of(DetectorSet::classic);
  return any_input(classic ? std::optional(DetectorSet::classic) : std::nullopt);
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

  const std::size_t renamed = recognise_photos(*study, inputs);
  IntakeCounts counts;
  watch_analysis(inputs.exams, [&](const PhotoObserver& watch) {
    counts = add_exams(*study, inputs, pipeline_for(inputs.extractor, options.batch.threads),
                       grader_name(options.grader), watch);
  });
  say_counts(counts, renamed);
  say_where_it_stands(*study);
  return exit_status_of(inputs.exams);
}

}  // namespace saccade
