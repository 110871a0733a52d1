#pragma once

#include "extract/retina/exam_features.h"

namespace saccade {

/// A mark that stays
/// such marks out of one exam's lists, ranks and exudates. The paper's sums keep them.
void drop_twins(std::span<PhotoEvidence> photographs);

}  // namespace saccade
