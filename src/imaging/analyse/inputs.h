#pragma once

#include <span>

#include "core/table/feature_table.h"
#include "imaging/analyse/exam.h"

namespace saccade {

struct Inputs {
  std::vector<Exam> exams;  ///< In input order, with unique ids.
  std::vector<std::filesystem::path> skipped;
  std::size_t joined_by_study = 0;
  std::size_t joined_by_name = 0;

  [[nodiscard]] std::size_t photo_count() const;
};

/// Turns photographs, folders, manifests and feature tables into exams, reading no pixels. Feature tables
/// must come from `extractor`. Throws Error for a bad table, one id for different exams, or no exam at all.
[[nodiscard]] Inputs gather_inputs(std::span<const std::filesystem::path> paths, const Extractor& extractor,
                                   ReferralLine line);

}  // namespace saccade
