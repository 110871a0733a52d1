#pragma once
#include "cases/case.h"
#include "cases/frame_table.h"

namespace saccade {

/// A video to be analysed.
struct Video {
  struct Listed {
    std::uint32_t frame;
    std::optional<Grade> grade;
    std::size_t line;  ///< Of the table.
  };

  struct Timed {
    TimeRange range;
    std::optional<Grade> grade;
    std::size_t line;
  };

  std::string name;  ///< What its frames' ids start with.
  std::filesystem::path path;
  std::string group;
  bool whole = true;           ///< Otherwise only the listed frames are cases.
  std::optional<Grade> grade;  ///< Of the frames that are not listed with another.
  std::vector<Listed> listed;  ///< In rising order.
  std::filesystem::path table;
  std::vector<Timed>
      timed;  ///< The narrowest first. Such a video is whole, since its times are not known beforehand.

  [[nodiscard]] std::optional<Grade> grade_of(const Frame& frame) const;
  [[nodiscard]] bool has_grades() const;
  /// Throws Error if a range of times holds none of the frames of the whole video.
  void check_times(std::span<const Case> frames) const;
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
