#pragma once

#include "app/cli/commands.h"
#include "app/cli/result_folder.h"
#include "app/report/run_record.h"
#include "imaging/analyse/inputs.h"

namespace saccade {

/// Drafts events.csv, videos.csv, the key frames and the page, and says what was found. The key frames are
/// decoded again, so that no picture need be held.
void report_videos(const ScreenOptions& options, const RunRecord& run, const Inputs& inputs,
                   std::span<const Verdict> verdicts, const ResultFolder& folder);

}  // namespace saccade
