#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "extract/retina/detectors/candidates.h"

namespace saccade {

/// What the lesion network sees of a candidate, in planes:
///   0-2  a close view in red, green and blue;
///   3-5  a view four times as wide, which shows whether it lies in a reflection or among other lesions;
///   6-7  green and the vessel map twice as wide, where a crossing or a bend of thin vessels can be followed.
struct Patch {
  static constexpr int kWidth = 24;
  static constexpr int kPlanes = 8;
  static constexpr std::size_t kPlaneSize = std::size_t{kWidth} * kWidth;
  /// The turns and mirrorings of a square. The first four only mirror it, and 0 leaves it as it is.
  static constexpr unsigned kPoses = 8;

  std::array<std::uint8_t, kPlanes * kPlaneSize> bytes;  ///< As in Flat, plane by plane.

  /// Writes it as contrast, in one of its poses.
  void write(unsigned pose, std::span<float> planes) const;
};

class PatchCutter {
 public:
  explicit PatchCutter(const Scene& scene);

  /// Large candidates are cut from a coarser level, so that they fit.
  [[nodiscard]] Patch cut(const Candidate& candidate) const;

 private:
  const Flat& flat_;
  std::array<cv::Mat1b, Flat::kScales - 1> vessels_;  ///< At levels 1 and up.
};

}  // namespace saccade
