#include "extract/retina/detectors/description.h"

#include <cmath>
#include <numbers>
#include <numeric>
#include <opencv2/imgproc.hpp>

namespace saccade {
namespace {

constexpr int kRays = 16;
constexpr std::array<float, 8> kRadii{1, 2, 3, 4, 5.5F, 7, 9, 12};  // in pixels of the candidate's level
constexpr int kSurround = 5;                                        // the ring that counts as background

/// One value for each ray.
using Ring = std::array<float, kRays>;

const auto& offsets() {
  static const auto all = [] {
    std::array<std::array<cv::Point, kRays>, kRadii.size()> rings;
    for (std::size_t r = 0; r < kRadii.size(); ++r) {
      for (int ray = 0; ray < kRays; ++ray) {
        const double angle = 2 * std::numbers::pi * ray / kRays;
        rings[r][ray] = {cvRound(kRadii[r] * std::cos(angle)), cvRound(kRadii[r] * std::sin(angle))};
      }
    }
    return rings;
  }();
  return all;
}

template <typename T, typename Read>
Ring ring_of(const cv::Mat_<T>& map, cv::Point centre, std::size_t radius, Read read, int spread = 1) {
  Ring ring;
  const auto& steps = offsets()[radius];
  const cv::Point last(map.cols - 1, map.rows - 1);
  const int reach = spread * steps[0].x;
  if (std::min({centre.x, centre.y, last.x - centre.x, last.y - centre.y}) >= reach) {  // nearly always
    const T* middle = &map(centre);
    const auto stride = static_cast<std::ptrdiff_t>(map.stepT());
    for (int ray = 0; ray < kRays; ++ray)
      ring[ray] = read(middle[spread * (steps[ray].y * stride + steps[ray].x)]);
    return ring;
  }
  for (int ray = 0; ray < kRays; ++ray) {
    const cv::Point p = centre + spread * steps[ray];
    ring[ray] = read(map(std::min(std::max(p.y, 0), last.y), std::min(std::max(p.x, 0), last.x)));
  }
  return ring;
}

struct Spread {
  float mean, least, most, deviation;

  explicit Spread(std::span<const float> values) : mean(0), least(values[0]), most(values[0]), deviation(0) {
    for (const float value : values) {
      mean += value;
      deviation += value * value;
      least = std::min(least, value);
      most = std::max(most, value);
    }
    mean /= static_cast<float>(values.size());
    deviation = std::sqrt(std::max(0.F, deviation / static_cast<float>(values.size()) - mean * mean));
  }
};

/// The green profile along each ray, from 1 at the centre to 0 in the surround.
struct RayProfile {
  float centre;
  float surround;
  float depth;
  std::array<Ring, kRadii.size()> rings;

  RayProfile(const cv::Mat1f& green, cv::Point cell, float sign) : centre(sign * green(cell)) {
    for (std::size_t r = 0; r < rings.size(); ++r) {
      rings[r] = ring_of(green, cell, r, [&](float value) { return sign * value; });
    }
    Ring sorted = rings[kSurround];
    std::nth_element(sorted.begin(), sorted.begin() + kRays / 2, sorted.end());
    surround = sorted[kRays / 2];
    depth = std::max(centre - surround, 0.05F);
    const float gain = 1 / depth;
    for (Ring& ring : rings) {
      for (float& value : ring) value = std::min(std::max((value - surround) * gain, -3.F), 3.F);
    }
  }

  /// Where each ray first falls below a half.
  [[nodiscard]] Ring reach() const {
    Ring lengths;
    for (int ray = 0; ray < kRays; ++ray) {
      float radius = 0;
      float value = 1;
      std::size_t r = 0;
      for (; r < rings.size() && rings[r][ray] >= 0.5F; ++r) {
        radius = kRadii[r];
        value = rings[r][ray];
      }
      if (r < rings.size()) radius += (kRadii[r] - radius) * (value - 0.5F) / (value - rings[r][ray]);
      lengths[ray] = std::max(radius, 0.5F);
    }
    return lengths;
  }
};

void add(std::vector<float>& row, std::initializer_list<float> values) { row.insert(row.end(), values); }

void add_shape(const RayProfile& profile, int level, std::vector<float>& row) {
  const Ring reach = profile.reach();
  std::array<float, kRays / 2> widths{};
  for (std::size_t i = 0; i < widths.size(); ++i) widths[i] = reach[i] + reach[i + widths.size()];
  const Spread radius(reach), width(widths);
  const float area =
      std::numbers::pi_v<float> * (radius.mean * radius.mean + radius.deviation * radius.deviation);
  add(row, {std::log(area * static_cast<float>(1 << 2 * level)), std::log(width.most / width.least),
            radius.deviation / radius.mean, std::log(radius.most), std::log(radius.least)});
  for (const std::size_t r : {1, 3, 5, 7}) {
    const Spread shell(profile.rings[r]);
    add(row, {shell.mean, shell.most, shell.least, shell.deviation});
  }
}

void add_colour(const cv::Mat3b& colour, cv::Point cell, float sign, std::vector<float>& row) {
  cv::Vec3f contrast;
  for (int c = 0; c < 3; ++c) {
    const auto read = [c](const cv::Vec3b& pixel) { return Flat::contrast_of(pixel[c]); };
    contrast[c] = sign * (Spread(ring_of(colour, cell, 0, read)).mean -
                          Spread(ring_of(colour, cell, kSurround, read)).mean);
  }
  const float green = std::max(contrast[1], 0.05F);
  add(row, {std::asinh(2 * contrast[0]), std::asinh(2 * contrast[1]), std::asinh(2 * contrast[2]),
            std::clamp(contrast[0] / green, -1.F, 2.F), std::clamp(contrast[2] / green, -2.F, 3.F)});
}

/// At every level: the contrast, and how far it stands above the strongest and weakest side.
void add_scales(const Flat& flat, cv::Point2f at, float sign, std::vector<float>& row) {
  for (const cv::Mat1f& green : flat.green) {
    const cv::Point cell = cell_of(at, green.cols);
    const float centre = sign * green(cell);
    const Spread around(ring_of(green, cell, 2, [&](float value) { return centre - sign * value; }));
    add(row, {std::asinh(2 * centre), std::asinh(4 * around.least), std::asinh(4 * around.most)});
  }
}

float distance_to(const Landmark& landmark, cv::Point2f at, float far) {
  return landmark.seen() ? std::min(static_cast<float>(cv::norm(at - landmark.at)) / far, 1.F) : 1;
}

}  // namespace

MarkDescriber::MarkDescriber(const Scene& scene)
    : scene_(scene), vessel_density_(blurred(resized(scene.vessels, Flat::kCoarseSide), 2)) {
  const Flat& flat = scene.flat;
  cv::absdiff(flat.contrast(1, 1), flat.green[1], texture_);
  texture_ = blurred(resized(texture_, Flat::kCoarseSide), 2);
  cv::distanceTransform(flat.coarse_inside, rim_distance_, cv::DIST_L2, cv::DIST_MASK_3);
  usual_green_ = static_cast<float>(cv::mean(flat.background, flat.coarse_inside)[1]);
}

void MarkDescriber::describe_one(LesionKind kind, const Candidate& candidate, std::vector<float>& row) const {
  const Flat& flat = scene_.flat;
  const cv::Point2f at = candidate.at;
  const float sign = sign_of(kind);
  const float texture = value_at(texture_, at) + 0.02F;
  const cv::Vec3f background = value_at(flat.background, at) + cv::Vec3f::all(15);
  add(row, {static_cast<float>(candidate.level), distance_to(scene_.disc, at, 2.5F * kDiscRadius),
            distance_to(scene_.fovea, at, kDiscRadius), std::min(value_at(rim_distance_, at) / 6, 1.F),
            scene_.retina.resolution, std::log(flat.unit / 0.08F), 4 * value_at(vessel_density_, at),
            std::log(background[1] / (usual_green_ + 15))});

  const cv::Point cell = cell_of(at, kSide >> candidate.level);
  const RayProfile profile(flat.green[candidate.level], cell, sign);
  add_shape(profile, candidate.level, row);
  add_colour(flat.colour[candidate.level], cell, sign, row);
  add_scales(flat, at, sign, row);
  add(row, {std::log(profile.depth), std::log(profile.depth / texture), std::log(texture),
            value_at(scene_.vessels, at)});
  for (const std::size_t r : {1, 3, 5}) {
    const Spread vessel(ring_of(scene_.vessels, cell_of(at, kVesselSide), r, std::identity(),
                                1 << std::max(0, candidate.level - 1)));
    add(row, {vessel.mean, vessel.most});
  }
}

Rows MarkDescriber::describe(LesionKind kind, std::span<const Candidate> candidates) const {
  std::vector<float> values;
  values.reserve(candidates.size() * kWidth);
  for (const Candidate& candidate : candidates) describe_one(kind, candidate, values);
  CV_Assert(values.size() == candidates.size() * kWidth);
  return {kWidth, std::move(values)};
}

Look MarkDescriber::look(std::span<const float> description) {
  constexpr std::array<std::size_t, kLookNames.size()> kColumns{8, 9, 10, 32, 33, 46, 47, 49, 55, 1, 2, 3};
  Look look;
  std::ranges::transform(kColumns, look.begin(), [&](std::size_t column) { return description[column]; });
  return look;
}

float MarkDescriber::area(std::span<const float> description) { return std::exp(description[kContextWidth]); }

}  // namespace saccade
