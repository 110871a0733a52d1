#pragma once

#include "media/extents.h"

// FFmpeg steps over a hole in these containers, or ends at a cut, without a word.
namespace saccade {

/// Whether every chunk starts where the one before it ends, up to the length that the file states.
[[nodiscard]] bool avi_is_whole(ExtentReader& bytes);

/// Whether an MP4 file is boxes from its first fragment to its end. One without fragments has an index to
/// tell.
[[nodiscard]] bool mp4_fragments_are_whole(ExtentReader& bytes);

/// Whether all the packets that an ASF (WMV) file states are there, and start as the first does.
[[nodiscard]] bool asf_is_whole(ExtentReader& bytes, std::uint64_t packet_size);

}  // namespace saccade
