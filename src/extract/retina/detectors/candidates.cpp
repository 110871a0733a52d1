#include "extract/retina/detectors/candidates.h"

#include <opencv2/imgproc.hpp>

namespace saccade {
namespace {

/// Lines about 14 pixels long in eight directions. Each has every second pixel only, which halves the work
/// and lets nothing through, as the picture is smooth.
const std::vector<cv::Mat1b>& lines() {
  static const std::vector<cv::Mat1b> all = [] {
    std::vector<cv::Mat1b> drawn;
    for (const cv::Point step :
         {cv::Point(2, 0), {2, 1}, {2, 2}, {1, 2}, {0, 2}, {-1, 2}, {-2, 2}, {-2, 1}}) {
      const int taps = cvRound(14 / cv::norm(step)) + 1;
      const cv::Point extent = (taps - 1) * cv::Point(std::abs(step.x), step.y);
      cv::Mat1b line = cv::Mat1b::zeros(extent.y + 1, extent.x + 1);
      for (int i = 0; i < taps; ++i) line(cv::Point(step.x < 0 ? extent.x : 0, 0) + i * step) = 1;
      drawn.push_back(line);
    }
    return drawn;
  }();
  return all;
}

/// min over lines of closing(green), less green: how deep a spot is that every line bridges.
cv::Mat1f line_top_hat(const cv::Mat1f& green) {
  constexpr double kSteps = 56;  // byte steps to a unit of contrast
  cv::Mat bytes, widened, closed, lowest;
  green.convertTo(bytes, CV_8U, kSteps, 3 * kSteps);
  for (const cv::Mat1b& line : lines()) {
    // OpenCV does not mirror the line for the second step, so the anchor is mirrored for it.
    const cv::Point anchor(line.cols / 2, line.rows / 2);
    cv::dilate(bytes, widened, line, anchor);
    cv::erode(widened, closed, line, cv::Point(line.cols - 1, line.rows - 1) - anchor);
    if (lowest.empty()) closed.copyTo(lowest);
    cv::min(lowest, closed, lowest);
  }
  lowest -= bytes;
  const cv::Matx13f binomial(0.25F, 0.5F, 0.25F);
  cv::Mat1f depth;
  cv::sepFilter2D(lowest, depth, CV_32F, binomial * (1 / kSteps), binomial);
  return depth;
}

/// Second differences over two pixels, which are less noisy than over one.
struct Curvature {
  float xx, yy, xy;

  Curvature(const cv::Mat1f& g, cv::Point p)
      : xx(g(p.y, p.x - 2) + g(p.y, p.x + 2) - 2 * g(p)),
        yy(g(p.y - 2, p.x) + g(p.y + 2, p.x) - 2 * g(p)),
        xy(g(p.y + 1, p.x + 1) + g(p.y - 1, p.x - 1) - g(p.y + 1, p.x - 1) - g(p.y - 1, p.x + 1)) {}

  /// Mostly the weaker of the two principal curvatures, which a ridge lacks.
  [[nodiscard]] float roundness() const {
    return -(xx + yy) / 2 - 0.6F * std::sqrt((xx - yy) * (xx - yy) / 4 + xy * xy);
  }
};

/// How far each pixel stands above those two pixels away.
cv::Mat1f prominence(const cv::Mat1f& g) {
  cv::Mat1f result = cv::Mat1f::zeros(g.size());
  for (int y = 2; y < g.rows - 2; ++y) {
    const float *above = g[y - 2], *row = g[y], *below = g[y + 2];
    float* out = result[y];
    for (int x = 2; x < g.cols - 2; ++x)
      out[x] = row[x] - (row[x - 2] + row[x + 2] + above[x] + below[x]) / 4;
  }
  return result;
}

/// The strongest peaks of each level, discounted near vessels, whose bends and glints mimic lesions.
template <typename Respond, typename Strength>
std::vector<Candidate> strongest(LesionKind kind, const Scene& scene, const Quota& quota, Respond respond,
                                 Strength strength) {
  constexpr float kFaintest = 0.04F;
  const cv::Mat1f near_vessel = blurred(resized(scene.vessels, kSide / 4), 0.9);
  std::vector<Candidate> kept;
  for (int level = 0; level < Flat::kScales; ++level) {
    const cv::Mat1f& green = scene.flat.green[level];
    const cv::Mat1f response = respond(green);
    std::vector<std::pair<float, cv::Point2f>> ranked;
    for (const cv::Point peak : local_peaks(response, kFaintest)) {
      const cv::Point2f at = position_of(peak, green.cols);
      if (value_at(scene.retina.inside, at) == 0) continue;
      ranked.emplace_back(strength(green, response, peak) / (1 + 4 * value_at(near_vessel, at)), at);
    }
    const auto stronger = [](const auto& a, const auto& b) { return a.first > b.first; };
    if (const std::size_t enough = 3 * quota[level]; ranked.size() > enough) {
      std::nth_element(ranked.begin(), ranked.begin() + static_cast<std::ptrdiff_t>(enough), ranked.end(),
                       stronger);
      ranked.resize(enough);
    }
    std::ranges::sort(ranked, stronger);
    std::vector<Candidate> found;
    for (auto peak = ranked.begin(); peak != ranked.end() && found.size() < quota[level]; ++peak) {
      const auto shares_spot = [&](const Candidate& other) {
        return on_one_spot(kind, green, other.at, peak->second);
      };
      if (std::ranges::none_of(found, shares_spot)) found.push_back({peak->second, level});
    }
    merge_candidates(kept, found);
  }
  return kept;
}

}  // namespace

std::vector<cv::Point> local_peaks(const cv::Mat1f& response, float floor) {
  const auto is_peak = [&](int x, int y) {
    const float value = response(y, x);
    const auto highest_in = [&](int dy) {
      const float* row = response[y + dy] + x;
      return std::max(std::max(std::max(row[-2], row[-1]), row[0]), std::max(row[1], row[2]));
    };
    const float* row = response[y] + x;
    const float before = std::max(std::max(highest_in(-2), highest_in(-1)), std::max(row[-2], row[-1]));
    const float after = std::max(std::max(highest_in(2), highest_in(1)), std::max(row[2], row[1]));
    return before < value && after <= value;
  };
  std::vector<cv::Point> peaks;
  std::string likely(response.cols, '\0');
  const int end = response.cols - 2;
  for (int y = 2; y < response.rows - 2; ++y) {
    // A branch-free pass, which the compiler vectorises, leaves few pixels for the full test.
    const float *above = response[y - 1], *row = response[y], *below = response[y + 1];
    char* flags = likely.data();
    for (int x = 2; x < end; ++x) {
      const float around = std::max(std::max(row[x - 1], row[x + 1]), std::max(above[x], below[x]));
      flags[x] = row[x] >= std::max(around, floor) ? 1 : 0;
    }
    const std::string_view flagged(likely);
    for (std::size_t x = flagged.find('\1'); x != std::string_view::npos; x = flagged.find('\1', x + 1)) {
      if (is_peak(static_cast<int>(x), y)) peaks.emplace_back(x, y);
    }
  }
  return peaks;
}

bool on_one_spot(LesionKind kind, const cv::Mat1f& green, cv::Point2f one, cv::Point2f other) {
  constexpr float kFarthest = 30;  // pixels of `green`
  constexpr float kShallowest = 0.8F;
  const cv::Point2f gap = (other - one) * (static_cast<float>(green.cols) / kSide);
  if (gap.dot(gap) > kFarthest * kFarthest) return false;
  const auto contrast = [&](float t) { return sign_of(kind) * value_at(green, one + t * (other - one)); };
  const float valley = kShallowest * std::min(contrast(0), contrast(1));
  const float steps = std::ceil(std::hypot(gap.x, gap.y));
  for (int step = 1; step < static_cast<int>(steps); ++step) {
    if (contrast(static_cast<float>(step) / steps) < valley) return false;
  }
  return valley > 0;
}

void merge_candidates(std::vector<Candidate>& kept, const std::vector<Candidate>& more) {
  constexpr float kSameSpot = 3.5F;
  const auto before = static_cast<std::ptrdiff_t>(kept.size());
  for (const Candidate& candidate : more) {
    const bool known = std::any_of(kept.begin(), kept.begin() + before, [&](const Candidate& other) {
      const cv::Point2f gap = other.at - candidate.at;
      return gap.dot(gap) < kSameSpot * kSameSpot;
    });
    if (!known) kept.push_back(candidate);
  }
}

std::vector<Lesion> one_for_each_lesion(std::vector<Lesion> parts) {
  std::ranges::stable_sort(parts, std::greater(), &Lesion::probability);
  std::vector<Lesion> lesions;
  std::vector<float> radii;  // as they first were, or a lesion would grow by what it swallows
  for (const Lesion& part : parts) {
    const float radius = part.radius();
    const auto holds_part = [&](std::size_t i) {
      const cv::Point2f gap = lesions[i].spot.at - part.spot.at;
      const float reach = std::max(radii[i], radius);
      return gap.dot(gap) < reach * reach;
    };
    std::size_t whole = 0;
    while (whole < lesions.size() && !holds_part(whole)) ++whole;
    if (whole == lesions.size()) {
      lesions.push_back(part);
      radii.push_back(radius);
    } else if (Lesion& lesion = lesions[whole];
               part.area > lesion.area && part.probability > lesion.probability / 2) {
      lesion.area = part.area;
      lesion.diffuse = part.diffuse;
    }
  }
  return lesions;
}

std::vector<Candidate> dark_spots(const Scene& scene, const Quota& quota) {
  return strongest(kRed, scene, quota, line_top_hat,
                   [](const cv::Mat1f& /*green*/, const cv::Mat1f& depth, cv::Point p) { return depth(p); });
}

std::vector<Candidate> bright_spots(const Scene& scene, const Quota& quota) {
  return strongest(kBright, scene, quota, prominence,
                   [](const cv::Mat1f& green, const cv::Mat1f& /*height*/, cv::Point p) {
                     // A ripple on a large exudate counts for less than a fleck of its own.
                     return Curvature(green, p).roundness() / (1 + 0.5F * std::max(0.F, green(p)));
                   });
}

}  // namespace saccade
