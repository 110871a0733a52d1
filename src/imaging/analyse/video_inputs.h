#pragma once

#include "imaging/analyse/video.h"

namespace saccade {

/// The videos that a table of frames names. Throws Error for an address, since a video is a local file.
[[nodiscard]] std::vector<Video> read_video_table(const CsvReader& table, ReferralLine line);

/// Each folder at or under `root` that holds pictures, as one video.
[[nodiscard]] std::vector<Video> frame_folders(const std::filesystem::path& root);

/// Keeps a video that was given twice once. Throws Error if two different ones bear one name.
void drop_repeated_videos(std::vector<Video>& videos);

}  // namespace saccade
