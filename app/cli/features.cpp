#include "app/cli/batch.h"
#include "app/cli/terminal.h"
#include "core/table/text.h"

namespace saccade {

ExitStatus features(const BatchOptions& options) {
  Inputs inputs = gather(options.inputs, any_input(options.detectors.value_or(DetectorSet::standard)),
                         ReferralLine::any, options.frames);
  refuse_to_overwrite(options.output, files_of(options, inputs));
  check_writable(options.output);
  Journal journal(
      options.output.parent_path() / fmt::format(".{}.saccade-journal", options.output.filename().string()),
      version_for(inputs.extractor));
  const ExitStatus status = analyse(inputs, options.threads, {}, {}, &journal);
  FeatureWriter file(options.output, inputs.extractor);
  for (const Exam& exam : inputs.exams) file.add(exam.record);
  file.commit();
  journal.finish();
  say(fmt::format("Wrote {} to {}.", counted(inputs.exams.size(), "row"), options.output.string()));
  return status;
}

}  // namespace saccade
