#pragma once

#include "cases/grade.h"

namespace saccade {

/// A video to be analysed.
struct Video {
  struct Listed {
    std::uint32_t frame;
    std::optional<Grade> grade;
    std::size_t line;  ///< Of the table.
  };

  std::string name;  ///< What its frames' ids start with.
  std::filesystem::path path;
  std::string group;
  bool whole = true;           ///< Otherwise only the listed frames are cases.
  std::optional<Grade> grade;  ///< Of the frames that are not listed with another.
  std::vector<Listed> listed;  ///< In rising order.
  std::filesystem::path table;

  [[nodiscard]] std::optional<Grade> grade_of(std::uint32_t frame) const;
};

/// The videos that a table of frames names. Throws Error for an address, since a video is a local file.
[[nodiscard]] std::vector<Video> read_video_table(const CsvReader& table, const Question& question);

/// Each folder at or under `root` that holds pictures, as one video.
[[nodiscard]] std::vector<Video> frame_folders(const std::filesystem::path& root);

/// Keeps a video that was given twice once. Throws Error if two different ones bear one name.
void drop_repeated_videos(std::vector<Video>& videos);

/// Of a file, or of a folder of frames.
[[nodiscard]] std::string hash_of_video(const std::filesystem::path& path);

}  // namespace saccade
