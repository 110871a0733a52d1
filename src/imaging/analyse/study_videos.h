#pragma once

#include "core/study/intake.h"
#include "imaging/analyse/video.h"

namespace saccade {

/// Stores each video's frames in a transaction of its own, so that an interruption costs one video at most.
/// `analyse` is called for those that the study does not have; it knows them by name and content. A video
/// that it has under another name shares that one's group.
[[nodiscard]] IntakeCounts add_videos(Study& study, std::vector<Video> videos, const std::string& grader,
                                      const std::function<std::vector<Exam>(const Video&)>& analyse);

}  // namespace saccade
