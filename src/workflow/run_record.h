#pragma once

#include "workflow/screen.h"

namespace saccade {

/// run.json: enough to say which model made a decision, and to make it again.
[[nodiscard]] std::string run_record(const ScreeningRun& run, bool with_findings, std::size_t shortlist);

struct RecordedRun {
  std::string extractor;
  std::string refer_at;
  bool shortlist = false;
};

/// From the JSON record of a run or an experiment. Nothing if Saccade did not write this file.
[[nodiscard]] std::optional<RecordedRun> read_run_record(const std::filesystem::path& path);

}  // namespace saccade
