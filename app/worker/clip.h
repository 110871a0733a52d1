#pragma once

#include "jobs/channel.h"
#include "jobs/messages.h"

namespace saccade {

/// Answers a job for a clip: its frames, which follow each other, at the video's own size.
void answer_clip(const PictureJob& job, int threads, const Channel& channel);

}  // namespace saccade
