#pragma once

#include <optional>
#include <vector>

#include "media/decode/ffmpeg.h"
#include "media/extents.h"

namespace saccade {

/// Transport streams that were joined end to end. The clock starts again at a key frame, and the demuxer
/// takes the jump in its packets' counter for lost data.
class JoinedStreams {
 public:
  /// Give it each packet of the video. It moves the stamps so that time goes on.
  void follow(AVPacket& packet);

  /// Whether there are seams, and the counter of the track with this id jumps nowhere else
  /// (H.222.0, 2.4.3.3).
  [[nodiscard]] bool has_gaps_only_at_seams(ExtentReader& bytes, std::int64_t packet_size, int track) const;

  /// Whether the clock ever starts again, as far as some dozens of samples show. It moves the reading
  /// position.
  [[nodiscard]] static bool clock_restarts(AVFormatContext& format, int stream, std::int64_t file_size);

 private:
  std::optional<std::int64_t> last_stamp_;
  std::int64_t step_ = 1;
  std::int64_t shift_ = 0;
  std::vector<std::int64_t> seams_;  ///< Their places in the file.
};

}  // namespace saccade
