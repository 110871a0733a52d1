#include "imaging/retina/patch.h"

namespace saccade {

Patch cut_patch(const Flat& flat, const Candidate& candidate) {
  Patch patch;
  patch.bytes.fill(static_cast<std::uint8_t>(Flat::kZero));
  for (std::size_t view = 0; view < 2; ++view) {
    const cv::Mat3b& colour = flat.colour[std::max(0, candidate.level - 1) + 2 * view];
    const cv::Point corner = cell_of(candidate.at, colour.cols) - cv::Point(Patch::kWidth, Patch::kWidth) / 2;
    const cv::Rect seen =
        cv::Rect(corner, cv::Size(Patch::kWidth, Patch::kWidth)) & cv::Rect({}, colour.size());
    for (int y = seen.y; y < seen.br().y; ++y) {
      const std::uint8_t* from = colour.ptr(y, seen.x);
      std::uint8_t* to =
          &patch.bytes[3 * view * Patch::kPlaneSize + (y - corner.y) * Patch::kWidth + seen.x - corner.x];
      for (int x = 0; x < seen.width; ++x) {
        for (int c = 0; c < 3; ++c) to[c * Patch::kPlaneSize + x] = from[3 * x + c];
      }
    }
  }
  return patch;
}

}  // namespace saccade
