#include "extract/retina/detectors/flat.h"

#include <opencv2/imgproc.hpp>

#include "extract/retina/detectors/maps.h"
#include "learn/kernels/rescale.h"

namespace saccade {
namespace {

constexpr float kDarkFloor = 15;  // keeps noise in unlit parts from being amplified without bound
constexpr float kLeastUnit = 0.03F;

/// The 4th percentile of relative green: vessels cover about a tenth of a retina.
float vessel_darkness(const cv::Mat3b& quarter, const Flat& flat) {
  std::vector<float> relative;
  for (int y = 0; y < quarter.rows; ++y) {
    for (int x = y % 2; x < quarter.cols; x += 2) {
      if (flat.coarse_inside(y / 2, x / 2) == 0) continue;
      const float background = flat.background(y / 2, x / 2)[1];
      relative.push_back((static_cast<float>(quarter(y, x)[1]) - background) / (background + kDarkFloor));
    }
  }
  return std::max(kLeastUnit, -quantile(relative, 0.04F));
}

/// byte = gain * colour + offset, with both maps interpolated a row at a time to stay in the cache.
cv::Mat3b divide_out(const Retina& retina, const Flat& flat) {
  cv::Mat3f gain, offset;
  cv::divide(Flat::kUnit / flat.unit, flat.background + cv::Scalar::all(kDarkFloor), gain);
  cv::resize(cv::Scalar::all(Flat::kZero + 0.5) - flat.background.mul(gain), offset,
             {kSide, Flat::kCoarseSide});
  cv::resize(gain, gain, {kSide, Flat::kCoarseSide});

  cv::Mat3b result(kSide, kSide, cv::Vec3b::all(static_cast<std::uint8_t>(Flat::kZero)));
  for (int y = 0; y < kSide; ++y) {
    const float row = std::clamp((static_cast<float>(y) + 0.5F) * Flat::kCoarseSide / kSide - 0.5F, 0.F,
                                 Flat::kCoarseSide - 1.001F);
    const int above = cvFloor(row);
    // The field is convex, so it meets each row in one run.
    const std::uint8_t* inside = retina.inside[y];
    const std::uint8_t* first = std::find(inside, inside + kSide, 255);
    const auto start = static_cast<int>(first - inside);
    const std::size_t count = 3 * (std::find(first, inside + kSide, 0) - first);
    if (count == 0) continue;
    const auto run = [&](const cv::Mat3f& map, int r) { return std::span(map.ptr<float>(r, start), count); };
    rescale_between({retina.colour.ptr(y, start), count}, {run(gain, above), run(offset, above)},
                    {run(gain, above + 1), run(offset, above + 1)}, row - static_cast<float>(above),
                    {result.ptr(y, start), count});
  }
  return result;
}

}  // namespace

cv::Mat1f Flat::contrast(int level, int channel) const {
  cv::Mat bytes;
  cv::extractChannel(colour[level], bytes, channel);
  cv::Mat1f result;
  bytes.convertTo(result, CV_32F, 1 / kUnit, -kZero / kUnit);
  return result;
}

Flat flatten(const Retina& retina) {
  Flat flat;
  const cv::Mat3b quarter = resized(retina.colour, 2 * Flat::kCoarseSide);
  flat.coarse_inside = resized(retina.inside, Flat::kCoarseSide) == 255;
  resized(quarter, Flat::kCoarseSide).convertTo(flat.coarse, CV_32F);
  cv::Mat1f weight;
  flat.coarse_inside.convertTo(weight, CV_32F, 1.0 / 255);
  blurred_within(flat.coarse, weight, 2.5).copyTo(flat.coarse, ~flat.coarse_inside);

  // A median follows shadows but not vessels or lesions.
  cv::Mat median;
  flat.coarse.convertTo(median, CV_8U);
  cv::medianBlur(median, median, 11);
  median.convertTo(median, CV_32F);
  flat.background = blurred(median, 1);
  flat.unit = vessel_darkness(quarter, flat);

  flat.colour[0] = divide_out(retina, flat);
  for (int level = 1; level < Flat::kLevels; ++level) {
    flat.colour[level] = resized(flat.colour[level - 1], kSide >> level);
  }
  for (int level = 0; level < Flat::kScales; ++level)
    flat.green[level] = blurred(flat.contrast(level, 1), 1.15);
  return flat;
}

}  // namespace saccade
