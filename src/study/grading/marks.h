#pragma once

#include <string>

#include "study/store/store.h"

namespace saccade {

/// One grade for a stretch of a video.
struct MarkedStretch {
  static constexpr std::uint32_t kMostFrames = 2000;  ///< So that no other grader waits long.

  std::string request;  ///< As for a Grader, who can undo it.
  std::string video;
  std::uint32_t first;
  std::uint32_t last;
  Grade grade;
  bool only_ungraded;
  std::int64_t saw;  ///< The last entry in the log, as the grader had it.
};

/// Passes over frames that could not be read. Throws StaleAct rather than replace a colleague's grade that is
/// newer than what the grader saw.
void record_mark(Store& store, const std::string& grader, const MarkedStretch& mark);

}  // namespace saccade
