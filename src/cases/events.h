#pragma once

#include <span>
#include <string>
#include <vector>

#include "cases/verdict.h"

namespace saccade {

/// A lesion slips out of view for a moment, so frames join into one event across this many others.
constexpr std::uint32_t kUsualEventGap = 2;

/// A frame that is to be part of some run.
struct RunMember {
  std::uint32_t place;  ///< The caller's number for it.
  const Frame* frame;
  int kind;            ///< Only frames of one kind join.
  bool bridges;        ///< Across a gap. Otherwise it joins only the very next frame.
  bool parts = false;  ///< It is in no run, and none reaches across it.

  /// A referred frame. Stretches that could not be graded or read are told exactly.
  static RunMember referred(std::uint32_t place, const Frame& frame, Status status) {
    return {place, &frame, static_cast<int>(status), status == Status::ok};
  }
};

/// The places of each run, in the video's order. The runs come by their first places.
[[nodiscard]] std::vector<std::vector<std::uint32_t>> join_runs(std::vector<RunMember> members,
                                                                std::uint32_t gap);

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
  std::string finding;
  std::optional<double> score;  ///< Of the key frame, for that finding.
  std::size_t rank = 0;         ///< By that score, among its video's events proper, from 1.
};

struct Timeline {
  std::string video;
  std::vector<ScreenedFrame> frames;  ///< In rising order.
  std::vector<VideoEvent> events;     ///< By their starts.

  /// Whether all of it could be read.
  [[nodiscard]] bool complete() const;
};

/// One for each video, in order of first appearance. `verdicts` match the frames, and must outlive the
/// result. A frame that a physician cleared parts two events.
[[nodiscard]] std::vector<Timeline> timelines_of(std::span<const Case> frames,
                                                 std::span<const Verdict> verdicts, std::uint32_t gap);

}  // namespace saccade
