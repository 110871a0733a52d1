#pragma once

#include <atomic>

namespace saccade {

/// Counts what an FFmpeg demuxer or decoder says of lost data. Most only log it and go on.
using Complaints = std::atomic<int>;

/// From now on nothing is printed, and a context whose `opaque` points to Complaints adds to them.
void listen_to_ffmpeg();

}  // namespace saccade
