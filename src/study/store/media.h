#pragma once

#include <functional>
#include "cases/case.h"

namespace saccade {

class Database;

/// Where a study's frames came from. The frames themselves are cases.
struct StoredVideo {
  std::string name;  ///< What its frames' ids start with.
  std::filesystem::path path;
  std::string file_hash;
  std::string group;
  std::optional<std::uint32_t> frames;  ///< If it was read whole, to its end.
};

struct StoredFrame {
  std::int64_t case_number;
  std::uint32_t number;
  double seconds;  ///< NaN if it is not known.
};

/// A frame with what is known of it besides its features.
struct FrameState : StoredFrame {
  Status status;
  std::optional<Grade> grade;
  bool blind;  ///< Its last grade was.
};

struct VideoProgress {
  std::string name;
  std::size_t frames;
  std::size_t graded;  ///< Or unreadable, since nobody can grade those.
  bool reserved;
};

/// What a study keeps of photographs and videos. The files stay where they are.
struct MediaTable {
  Database& db;

  [[nodiscard]] std::vector<Photo> photos(std::int64_t case_number) const;
  void replace_photos(std::int64_t case_number, std::span<const Photo> photos) const;
  // Photographs that came through the server are the study's own copies, in a folder that moves with it.
  [[nodiscard]] std::filesystem::path kept_folder() const;
  [[nodiscard]] std::filesystem::path kept_path(const std::string& file_hash) const;
  [[nodiscard]] bool is_kept(const Photo& photo) const;
  [[nodiscard]] std::vector<std::string> kept_hashes() const;

  /// Each photograph's name, with the id of its case.
  void for_each_photo_name(const std::function<void(std::string, std::string)>& visit) const;
  /// The numbers of a few cases that hold this file.
  [[nodiscard]] std::vector<std::int64_t> cases_with_file(const std::string& file_hash) const;
  /// The number of a case that holds this picture, and does not have this id.
  [[nodiscard]] std::optional<std::int64_t> case_with_picture(std::uint64_t pixel_hash,
                                                              const std::string& not_id) const;

  [[nodiscard]] std::vector<StoredVideo> videos() const;
  void put(const StoredVideo& video) const;
  /// In the video's order.
  [[nodiscard]] std::vector<StoredFrame> frames(const std::string& video) const;
  [[nodiscard]] std::vector<FrameState> frame_states(const std::string& video, std::uint32_t first = 0,
                                                     std::uint32_t last = kMostFrames) const;
  /// Of all videos with frames, or of the reserved ones. They come by name.
  [[nodiscard]] std::vector<VideoProgress> progress(bool only_reserved = false) const;
  /// Erases the videos that have no frame left, and gives the others their frames' group.
  void tidy_videos() const;
};

}  // namespace saccade
