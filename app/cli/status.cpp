#include "app/cli/open_study.h"
#include "app/report/study_status.h"

namespace saccade {

ExitStatus status(const StatusOptions& options) {
  const Overview found = overview_of(*open_study(options.study));
  fmt::print("{}\n", options.json ? json_text(json_of(found), 2) : as_text(found));
  return kDone;
}

}  // namespace saccade
