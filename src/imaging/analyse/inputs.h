#pragma once

#include <span>

#include "core/table/feature_table.h"
#include "imaging/analyse/video.h"

namespace saccade {

struct Inputs {
  std::vector<Exam> exams;    ///< In input order, with unique ids.
  std::vector<Video> videos;  ///< Their frames join the exams when they are analysed.
  Extractor extractor;
  std::vector<std::filesystem::path> skipped;
  std::vector<std::string> unused_columns;
  std::size_t joined_by_study = 0;
  std::size_t joined_by_name = 0;

  [[nodiscard]] std::size_t photo_count() const;
  [[nodiscard]] std::vector<const Case*> records() const;
};

/// Turns photographs, videos, folders, manifests and tables into exams and videos, reading no pixels. All
/// must suit one of `accepted`: photographs the first for fundus exams, and any numbers a table with no
/// columns. Of loose files, the kind that there is more of decides. Throws Error for other input, a bad
/// table, one id for different exams, or no exam at all.
[[nodiscard]] Inputs gather_inputs(std::span<const std::filesystem::path> paths,
                                   std::vector<Extractor> accepted, ReferralLine line,
                                   bool folders_are_frames = false);

}  // namespace saccade
