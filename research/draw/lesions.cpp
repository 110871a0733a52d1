#include "research/draw/lesions.h"

#include "extract/retina/detectors/maps.h"

namespace saccade {
namespace {

struct Load {
  int microaneurysms, haemorrhages, exudate_rings, soft_exudates;
};

constexpr std::array<Load, 5> kLoads{
    {{0, 0, 0, 0}, {9, 0, 0, 0}, {12, 4, 1, 0}, {24, 18, 2, 2}, {30, 28, 3, 4}}};

class LesionPainter {
 public:
  LesionPainter(cv::Mat3f& light, const DrawnAnatomy& anatomy, Random& random)
      : light_(light),
        anatomy_(anatomy),
        near_vessel_(blurred(resized(anatomy.vessels, kSide / 4), 1.2)),
        random_(random) {}

  void microaneurysm() {
    const Blob dot{free_place({0.5F, 0.5F}, 0.38F), random_.uniform(0.0024F, 0.0042F), 0.7F};
    paint(light_, dot, {0.94F, 0.7F, 0.78F});
    record(kRed, dot);
  }

  void haemorrhage() {
    const Blob blot{free_place({0.5F, 0.5F}, 0.42F), random_.log_uniform(0.005F, 0.014F)};
    ragged(blot, 0.45F, {0.97F, 0.89F, 0.91F}, {});
    record(kRed, blot);
  }

  /// Fat leaks from a point and settles in a broken ring round it.
  void exudate_ring() {
    const cv::Point2f leak = free_place(anatomy_.fovea, 0.2F);
    const float radius = random_.uniform(0.025F, 0.055F);
    const float start = random_.angle();
    for (int i = random_.between(10, 22); i > 0; --i) {
      const float distance = radius * random_.uniform(0.6F, 1.3F);
      const Blob fleck{leak + distance * heading(start + random_.uniform(0, 4.5F)),
                       random_.log_uniform(0.0018F, 0.0055F)};
      ragged(fleck, 0.35F, cv::Vec3f::all(0.78F), {0.22F, 0.17F, 0.06F});
      record(kBright, fleck);
    }
  }

  void soft_exudate() {
    const Blob patch{free_place(anatomy_.disc + (anatomy_.fovea - anatomy_.disc) / 2, 0.25F),
                     random_.uniform(0.01F, 0.016F)};
    ragged(patch, 1, cv::Vec3f::all(0.88F), {0.12F, 0.09F, 0.06F});
    record(kBright, patch);
  }

  std::vector<DrawnLesion> lesions;

 private:
  cv::Point2f free_place(cv::Point2f around, float radius) {
    for (;;) {
      const cv::Point2f at = around + somewhere(random_, radius) - cv::Point2f(0.5F, 0.5F);
      if (value_at(near_vessel_, at * kSide) < 0.02F && cv::norm(at - anatomy_.disc) > 0.11 &&
          cv::norm(at - anatomy_.fovea) > 0.05)
        return at;
    }
  }

  /// Several overlapping blobs, since no real lesion is an ellipse.
  void ragged(const Blob& whole, float softness, const cv::Vec3f& gain, const cv::Vec3f& glow) {
    for (int i = 0; i < 5; ++i) {
      const cv::Point2f offset = somewhere(random_, 0.8F * whole.radius) - cv::Point2f(0.5F, 0.5F);
      paint(light_,
            Blob{whole.centre + offset, whole.radius * random_.uniform(0.5F, 0.8F), softness,
                 random_.uniform(1, 1.5F), random_.angle()},
            gain, glow);
    }
  }

  void record(LesionKind kind, const Blob& blob) {
    const auto side = static_cast<float>(light_.cols);
    lesions.push_back({kind, blob.centre * side, blob.radius * side});
  }

  cv::Mat3f& light_;
  const DrawnAnatomy& anatomy_;
  cv::Mat1f near_vessel_;
  Random& random_;
};

}  // namespace

std::vector<DrawnLesion> draw_lesions(cv::Mat3f& light, int grade, const DrawnAnatomy& anatomy,
                                      Random& random) {
  LesionPainter painter(light, anatomy, random);
  const Load& load = kLoads.at(grade);
  for (int i = 0; i < load.microaneurysms; ++i) painter.microaneurysm();
  for (int i = 0; i < load.haemorrhages; ++i) painter.haemorrhage();
  for (int i = 0; i < load.exudate_rings; ++i) painter.exudate_ring();
  for (int i = 0; i < load.soft_exudates; ++i) painter.soft_exudate();
  return painter.lesions;
}

}  // namespace saccade
