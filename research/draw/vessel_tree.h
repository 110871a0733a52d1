#pragma once

#include <vector>

#include "research/draw/paint.h"

namespace saccade {

/// A point on a vessel. Places and widths are shares of the picture's width.
struct VesselNode {
  cv::Point2f at;
  int parent = -1;  ///< Always an earlier node; -1 at the disc.
  float width = 0;
};

/// Grows the arteries or the veins of one eye. Four trunks leave the disc, two of them arching round the
/// fovea; branches then grow towards tissue that has no vessel near, and each is as
/// wide as the twigs that it feeds ask for (Murray's law). `arch` is how far the trunks pass from the fovea.
[[nodiscard]] std::vector<VesselNode> grow_vessels(cv::Point2f disc, cv::Point2f fovea, float arch,
                                                   Random& random);

}  // namespace saccade
