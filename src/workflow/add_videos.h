#pragma once

#include "jobs/pipeline.h"
#include "study/intake.h"

namespace saccade {

/// Stores each video's frames in a transaction of its own, so that an interruption costs one video at most.
/// The study knows a video by name and content, and one that it has under another name shares that one's
/// group. Returns whether any frame was unreadable.
bool add_videos(Store& store, std::vector<Video> videos, Intake& intake, Pipeline& pipeline,
                Repeats& repeats);

}  // namespace saccade
