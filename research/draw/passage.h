#pragma once

#include <cstdint>
#include <opencv2/core/mat.hpp>
#include <vector>

namespace saccade {

/// Something on the wall, in view from one frame to another, both included.
struct Sighting {
  enum class Kind { bleeding, residue };  ///< Residue is harmless, but nearly as red.

  Kind kind;
  int first;
  int last;
};

/// A capsule's passage through a gut that never was: 256 x 192, with a round field of view, glints, and the
/// frame's number in a corner.
class DrawnPassage {
 public:
  DrawnPassage(std::uint64_t patient, std::vector<Sighting> sightings);

  [[nodiscard]] cv::Mat3b frame(int number) const;

 private:
  std::uint64_t patient_;
  std::vector<Sighting> sightings_;
  cv::Mat3f wall_;
};

}  // namespace saccade
