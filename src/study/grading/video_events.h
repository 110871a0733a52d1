#pragma once

#include <string>
#include <vector>

#include "cases/events.h"
#include "study/grading/worklist.h"
#include "study/training/models.h"

namespace saccade {

/// A video's frames with their grades as they are now. Each has its opinion from `earlier`, if that is of the
/// same frames. Otherwise it has no score, and is referred only if it could not be graded or read.
[[nodiscard]] std::vector<Screened> graded_frames(Store& store, const std::string& video,
                                                  std::span<const Screened> earlier = {});

/// The model in use, unless it knows only one class. That refers every frame, which shows no events.
[[nodiscard]] std::optional<NumberedModel> model_for_events(Store& store);

/// One video, for one finding, as the grades and the opinions decide it.
struct DecidedVideo {
  std::vector<Verdict> decisions;
  Timeline timeline;  ///< It points into the decisions.

  DecidedVideo(std::span<const Screened> frames, const Question& question, std::uint32_t event_gap);
  DecidedVideo(const DecidedVideo&) = delete;
};

}  // namespace saccade
