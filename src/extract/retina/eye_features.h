#pragma once

#include <algorithm>

#include "extract/retina/exam_features.h"

namespace saccade {

// The standard set's row. After the lesion features come the whole-eye network's logits, each the highest
// over the exam's photographs, and its mean embedding. Then, for each eye, comes whether it was seen and its
// own values of the columns that grade it.

constexpr std::size_t kSteps = 4;
constexpr std::size_t kEmbeddingWidth = 32;
constexpr std::size_t kFirstStepColumn =
    kFirstMarkColumn + (kListedMarks[kRed] + kListedMarks[kBright]) * MarkColumns::kWidth;
constexpr std::size_t kFirstEmbeddingColumn = kFirstStepColumn + kSteps;
/// 1 if every photograph came with the name of its eye.
constexpr std::size_t kEyesNamedColumn = kFirstEmbeddingColumn + kEmbeddingWidth;

/// The last is for photographs whose eye is not known.
constexpr std::array<std::string_view, 3> kEyeNames{"left", "right", ""};

struct EyePhotograph {
  PhotoEvidence evidence;
  std::string named;  ///< Its eye, as its file name, manifest or tags have it.

  [[nodiscard]] const std::string& eye() const { return named.empty() ? evidence.eye : named; }
};

[[nodiscard]] std::vector<std::string> exam_feature_names(DetectorSet set);

/// Requires at least one photograph. Their order does not matter.
[[nodiscard]] std::vector<float> exam_features(DetectorSet set, std::span<const EyePhotograph> photographs);

/// The whole-eye network takes some dust for microaneurysms, and cannot be told where that lies. So its logit
/// for mild disease counts only as far as the likeliest red mark, or its logit for moderate disease, bears it
/// out.
inline void temper_network(std::span<float> row) {
  const float borne_out = std::max(row[kPaperFeatures] - 1.5F, row[kFirstStepColumn + 1] + 0.5F);
  row[kFirstStepColumn] = std::min(row[kFirstStepColumn], borne_out);
}

/// The exam's row as if it had only that eye of kEyeNames; empty if it was not seen. No value is above the
/// exam's, so what was taken off that for dust is off the eye too.
[[nodiscard]] std::vector<float> row_of_eye(std::span<const float> row, std::size_t eye);

/// The columns that a site learns from: those that dust can be taken off, and the network's.
[[nodiscard]] const std::vector<std::size_t>& learned_columns();

}  // namespace saccade
