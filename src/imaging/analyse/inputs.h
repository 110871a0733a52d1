#pragma once

#include <span>

#include "core/table/feature_table.h"
#include "imaging/analyse/exam.h"

namespace saccade {

struct Inputs {
  std::vector<Exam> exams;  ///< In input order, with unique ids.
  Extractor extractor;
  std::vector<std::filesystem::path> skipped;
  std::vector<std::string> unused_columns;
  std::size_t joined_by_study = 0;
  std::size_t joined_by_name = 0;

  [[nodiscard]] std::size_t photo_count() const;
  [[nodiscard]] std::vector<const Case*> records() const;
};

/// Turns photographs, folders, manifests and tables into exams, reading no pixels. All of them must suit one
/// of `accepted`: photographs the first that is no table, and any numbers a table with no columns. Throws
/// Error for other input, a bad table, one id for different exams, or no exam at all.
[[nodiscard]] Inputs gather_inputs(std::span<const std::filesystem::path> paths,
                                   std::vector<Extractor> accepted, ReferralLine line);

}  // namespace saccade
