#include "extract/retina/detectors/patch.h"

namespace saccade {
namespace {

constexpr int kWidth = Patch::kWidth;

/// Copies one channel of `map`, round a place, to a plane.
template <typename Pixel>
void copy_plane(const cv::Mat_<Pixel>& map, int channel, cv::Point2f at, std::uint8_t* plane) {
  const cv::Point corner = cell_of(at, map.cols) - cv::Point(kWidth, kWidth) / 2;
  const cv::Rect seen = cv::Rect(corner, cv::Size(kWidth, kWidth)) & cv::Rect({}, map.size());
  for (int y = seen.y; y < seen.br().y; ++y) {
    const std::uint8_t* from = map.ptr(y, seen.x) + channel;
    std::uint8_t* to = &plane[(y - corner.y) * kWidth + seen.x - corner.x];
#pragma GCC unroll 8
    for (int x = 0; x < seen.width; ++x) to[x] = from[sizeof(Pixel) * x];
  }
}

}  // namespace

void Patch::write(unsigned pose, std::span<float> planes) const {
  if (pose == 0) {
    std::ranges::transform(bytes, planes.begin(), [](std::uint8_t byte) { return Flat::contrast_of(byte); });
    return;
  }
  std::ptrdiff_t across = (pose & 1U) != 0 ? -1 : 1;
  std::ptrdiff_t down = (pose & 2U) != 0 ? -kWidth : kWidth;
  const std::ptrdiff_t first =
      (1 - kWidth) * (std::min<std::ptrdiff_t>(across, 0) + std::min<std::ptrdiff_t>(down, 0));
  if ((pose & 4U) != 0) std::swap(across, down);
  float* to = planes.data();
  for (std::size_t plane = 0; plane < kPlanes; ++plane) {
    const std::uint8_t* from = &bytes[plane * kPlaneSize] + first;
    for (int y = 0; y < kWidth; ++y) {
      for (int x = 0; x < kWidth; ++x) *to++ = Flat::contrast_of(from[y * down + x * across]);
    }
  }
}

PatchCutter::PatchCutter(const Scene& scene) : flat_(scene.flat) {
  scene.vessels.convertTo(vessels_[0], CV_8U, Flat::kUnit, Flat::kZero);
  for (std::size_t i = 1; i < vessels_.size(); ++i) vessels_[i] = resized(vessels_[i - 1], kVesselSide >> i);
}

Patch PatchCutter::cut(const Candidate& candidate) const {
  Patch patch;
  patch.bytes.fill(static_cast<std::uint8_t>(Flat::kZero));
  std::size_t planes = 0;
  const auto add = [&](const auto& map, int channel) {
    copy_plane(map, channel, candidate.at, &patch.bytes[planes++ * Patch::kPlaneSize]);
  };
  const int close = std::max(0, candidate.level - 1);
  for (const int level : {close, close + 2}) {
    for (int channel = 0; channel < 3; ++channel) add(flat_.colour[level], channel);
  }
  add(flat_.colour[close + 1], 1);
  add(vessels_[close], 0);
  return patch;
}

}  // namespace saccade
