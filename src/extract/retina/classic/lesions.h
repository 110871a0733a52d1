#pragma once

#include "extract/retina/classic/jets.h"
#include "extract/retina/detectors/description.h"
#include "learn/learners/knn.h"

namespace saccade {

/// The pixels worth classifying for one kind of lesion, with their features.
struct LesionPixels {
  static constexpr std::size_t kWidth = Jets::kWidth + 3;

  std::vector<cv::Point> places;
  Rows rows;
};

/// Those that stand out most from the background in the lesion's direction; the rest cannot be one.
[[nodiscard]] LesionPixels lesion_pixels(LesionKind kind, const Scene& scene, const Jets& jets);

/// The peaks of the pixel classifier's map and, for red lesions, the morphological detector's spots too:
/// the paper's hybrid extractor.
[[nodiscard]] std::vector<Candidate> classic_candidates(LesionKind kind, const Knn& pixels,
                                                        const Scene& scene, const Jets& jets);

}  // namespace saccade
