#pragma once

#include "core/study/study.h"

namespace saccade {

/// Where a study's frames came from. The frames themselves are cases.
struct StoredVideo {
  std::string name;  ///< What its frames' ids start with.
  std::filesystem::path path;
  std::string file_hash;
  std::string group;
  std::optional<std::uint32_t> frames;  ///< If it was read whole, to its end.
};

[[nodiscard]] std::vector<StoredVideo> stored_videos(Study& study);
void store_video(Study& study, const StoredVideo& video);

/// The ids of the cases that are this video's frames.
[[nodiscard]] std::vector<std::string> frames_of(Study& study, const std::string& video);

struct StoredFrame {
  std::int64_t case_number;
  std::uint32_t frame;
  double seconds;  ///< NaN if it is not known.
};

/// In the video's order.
[[nodiscard]] std::vector<StoredFrame> stored_frames(Study& study, const std::string& video);

/// Erases the videos that have no frame left.
void forget_empty_videos(Study& study);

}  // namespace saccade
