#pragma once

#include "extract/retina/exam_features.h"

namespace saccade {

/// A mark that stays where it is on the sensor while the retina moves is dust or a reflection. This takes
/// such marks out of one exam's lists, ranks and exudates. The paper's sums keep them.
void drop_twins(std::span<PhotoEvidence> photographs);

}  // namespace saccade
