#include "extract/retina/classic/jets.h"

#include <cmath>

#include "extract/retina/detectors/maps.h"

namespace saccade {
namespace {

/// Keeps a few very strong edges from ruling the distances.
float compressed(float x) { return x / std::sqrt(1 + std::abs(x) / 2); }

cv::Mat4f invariants(const cv::Mat1f& g) {
  cv::Mat4f jet = cv::Mat4f::zeros(g.size());
  for (int y = 1; y < g.rows - 1; ++y) {
    const float *up = g[y - 1], *row = g[y], *down = g[y + 1];
    cv::Vec4f* out = jet[y];
    for (int x = 1; x < g.cols - 1; ++x) {
      const float dx = (row[x + 1] - row[x - 1]) / 2;
      const float dy = (down[x] - up[x]) / 2;
      const float xx = row[x + 1] + row[x - 1] - 2 * row[x];
      const float yy = down[x] + up[x] - 2 * row[x];
      const float xy = (down[x + 1] + up[x - 1] - down[x - 1] - up[x + 1]) / 4;
      const float mean = (xx + yy) / 2;
      const float split = std::sqrt((xx - yy) * (xx - yy) / 4 + xy * xy);
      out[x] = {compressed(2 * row[x]), compressed(10 * std::sqrt(dx * dx + dy * dy)),
                compressed(15 * (mean + split)), compressed(15 * (mean - split))};
    }
  }
  return jet;
}

}  // namespace

Jets::Jets(const Flat& flat) {
  for (int level = 0; level < Flat::kScales; ++level) scales_[level] = invariants(flat.green[level]);
}

void Jets::read(cv::Point2f at, std::span<float> row) const {
  auto out = row.begin();
  for (const cv::Mat4f& jet : scales_) {
    const float scale = static_cast<float>(jet.cols) / kSide;
    const float last = static_cast<float>(jet.cols) - 1.001F;
    const float x = std::clamp((at.x + 0.5F) * scale - 0.5F, 0.F, last);
    const float y = std::clamp((at.y + 0.5F) * scale - 0.5F, 0.F, last);
    const cv::Point cell(cvFloor(x), cvFloor(y));
    const float u = x - static_cast<float>(cell.x);
    const float v = y - static_cast<float>(cell.y);
    const cv::Vec4f* above = &jet(cell);
    const cv::Vec4f* below = above + jet.cols;
    for (int i = 0; i < 4; ++i) {
      *out++ =
          (1 - v) * ((1 - u) * above[0][i] + u * above[1][i]) + v * ((1 - u) * below[0][i] + u * below[1][i]);
    }
  }
}

}  // namespace saccade
