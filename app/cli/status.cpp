#include "app/cli/open_study.h"
#include "app/report/study_status.h"

namespace saccade {

ExitStatus status(const StatusOptions& options) {
  const StudyStatus found = status_of(*open_study(options.study));
  fmt::print("{}\n", options.json ? as_json(found) : as_text(found));
  return kDone;
}

}  // namespace saccade
