

#include "app/cli/open_study.h"
#include "app/cli/terminal.h"
#include "core/study/loop.h"
#include "core/table/text.h"

namespace saccade {

ExitStatus remove(const RemoveOptions& options) {
  const std::unique_ptr<Study> study = open_study(options.study);
  const std::size_t erased = remove_cases(*study, options.cases);
  say(fmt::format("Erased {}, with every grade and model that held a trace. Models in use were fitted again.",
                  counted(erased, "case")));
  say("Photographs, videos, copies of the study and earlier exports were not touched.");
  say_where_it_stands(status_of(*study));
  return kDone;
}

}  // namespace saccade
