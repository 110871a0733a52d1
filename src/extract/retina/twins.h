#pragma once

#include <algorithm>

#include "extract/retina/exam_features.h"

namespace saccade {

/// The whole-eye network takes some dust for microaneurysms, and cannot be told where it lies. So on a dusty
/// camera, its logit for mild disease counts only as far as the likeliest clean red mark, or its logit for
/// moderate disease, bears it out.
[[nodiscard]] inline float mild_despite_dust(float mild, float moderate, float red_mark) {
  return std::min(mild, std::max(red_mark - 1, moderate + 1.5F));
}
/// One twin may be chance.
constexpr std::size_t kSpecksOfDustyCamera = 2;

/// A mark that stays
/// such marks out of one exam's lists, ranks and exudates. The paper's sums keep them.
void drop_twins(std::span<PhotoEvidence> photographs);

}  // namespace saccade
