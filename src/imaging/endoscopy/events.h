#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/table/verdict.h"

namespace saccade {

struct ScreenedFrame {
  std::uint32_t number;
  double seconds;  ///< NaN if it is not known.
  const Verdict* verdict;
};

/// Neighbouring frames that were referred for the same kind of reason.
struct VideoEvent {
  Status status;  ///< `ok` is an event proper: its frames are suspect.
  ScreenedFrame start;
  ScreenedFrame end;
  ScreenedFrame peak;  ///< The key frame: the highest score.
};

struct Timeline {
  std::string video;
  std::vector<ScreenedFrame> frames;  ///< In rising order.
  std::vector<VideoEvent> events;     ///< By their starts.

  /// Whether all of it could be read.
  [[nodiscard]] bool complete() const;
};

/// One for each video, in order of first appearance. Suspect frames join across up to `gap` others, since a
/// lesion slips out of view for a moment. `seconds` matches `verdicts`, which must outlive the result.
[[nodiscard]] std::vector<Timeline> timelines_of(std::span<const Verdict> verdicts,
                                                 std::span<const double> seconds, std::uint32_t gap);

}  // namespace saccade
