#pragma once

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

/// What a study keeps of photographs and videos. The files stay where they are.
struct MediaTable {
  Database& db;

  [[nodiscard]] std::vector<Photo> photos(std::int64_t case_number) const;
  void replace_photos(std::int64_t case_number, std::span<const Photo> photos) const;
  /// The numbers of a few cases that hold this file.
  [[nodiscard]] std::vector<std::int64_t> cases_with_file(const std::string& file_hash) const;
  /// The number of a case that holds this picture, and does not have this id.
  [[nodiscard]] std::optional<std::int64_t> case_with_picture(std::uint64_t pixel_hash,
                                                              const std::string& not_id) const;

  [[nodiscard]] std::vector<StoredVideo> videos() const;
  void put(const StoredVideo& video) const;
  /// In the video's order.
  [[nodiscard]] std::vector<StoredFrame> frames(const std::string& video) const;
  /// Erases the videos that have no frame left, and gives the others their frames' group.
  void tidy_videos() const;
};

}  // namespace saccade
