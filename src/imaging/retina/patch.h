#pragma once

#include <array>
#include <cstdint>

#include "imaging/retina/candidates.h"

namespace saccade {

/// What the lesion network sees of a candidate: a close view in red, green and blue, and then a view four
/// times as wide, which shows whether it lies on a vessel, in a reflection or among other lesions.
struct Patch {
  static constexpr int kWidth = 24;
  static constexpr int kPlanes = 6;
  static constexpr std::size_t kPlaneSize = std::size_t{kWidth} * kWidth;

  std::array<std::uint8_t, kPlanes * kPlaneSize> bytes;  ///< As in Flat, plane by plane.
};

/// Large candidates are cut from a coarser level, so that they fit.
[[nodiscard]] Patch cut_patch(const Flat& flat, const Candidate& candidate);

}  // namespace saccade
