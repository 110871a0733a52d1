#pragma once

#include "sources/input_reader.h"
#include "sources/other_objects.h"

namespace saccade {

struct Inputs {
  std::vector<Case> cases;    ///< In input order, with unique ids.
  std::vector<Video> videos;  ///< Their frames join the cases when they are analysed.
  Profile profile;
  std::vector<std::string>
      classes;  ///< If the labels turned out to name some. The grades are then one class's.
  std::vector<std::filesystem::path> skipped;
  std::vector<OtherObject> other_objects;
  std::vector<std::string> unused_columns;
  std::vector<std::string> remarks;  ///< On which columns were used.
  std::size_t joined_by_study = 0;
  std::size_t joined_by_name = 0;

  /// Of those to be analysed: a row's picture is only shown.
  [[nodiscard]] std::size_t photo_count() const;
  /// Every photograph and video.
  [[nodiscard]] std::vector<std::filesystem::path> files() const;
};

/// Turns photographs, videos, folders, manifests and tables into cases and videos, reading no pixels. All
/// must suit one profile that the reader accepts; a table's with no columns takes any numbers. Of loose
/// files, the kind that there is more of decides. Throws Error for other input, a bad table, one id for
/// different cases, or no case at all.
[[nodiscard]] Inputs gather_inputs(std::span<const std::filesystem::path> paths, InputReader reader,
                                   bool folders_are_frames = false);

}  // namespace saccade
