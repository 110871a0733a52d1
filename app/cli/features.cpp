#include "app/cli/batch.h"
#include "app/cli/terminal.h"
#include "core/table/files.h"
#include "core/table/text.h"
#include "imaging/retina/shipped.h"

namespace saccade {

ExitStatus features(const BatchOptions& options) {
  Inputs inputs = gather(options);
  refuse_to_overwrite(options.output, options, inputs);
  check_writable(options.output);
  const ExitStatus status = analyse(inputs, options, {}, [](auto&&... /*photo*/) {});

  std::vector<Case> cases;
  cases.reserve(inputs.exams.size());
  for (Exam& exam : inputs.exams) cases.push_back(std::move(exam.record));
  write_feature_table(options.output, shipped_extractor(options.detectors), cases);
  say(fmt::format("Wrote {} to {}.", counted(cases.size(), "row"), options.output.string()));
  return status;
}

}  // namespace saccade
