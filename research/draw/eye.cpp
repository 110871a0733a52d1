#include "research/draw/eye.h"

#include <opencv2/imgproc.hpp>

#include "extract/retina/detectors/maps.h"
#include "research/draw/lesions.h"
#include "research/draw/not_retina.h"
#include "research/draw/spoil.h"
#include "research/draw/vessel_tree.h"

namespace saccade {
namespace {

constexpr int kCanvas = 1024;
constexpr float kDiscShare = 0.068F;

cv::Mat3f draw_ground(Random& pigment, Random& random, cv::Point2f fovea) {
  const float red = pigment.uniform(0.66F, 0.86F);
  const float green = red * pigment.uniform(0.42F, 0.53F);
  const float streaks = pigment.uniform(0.008F, 0.03F);
  cv::Mat3f light(kCanvas / 2, kCanvas / 2, cv::Vec3f(red, green, green * pigment.uniform(0.25F, 0.55F)));
  paint(light, smooth_noise(64, 5, random), {1.025F, 1.035F, 1.03F});
  paint(light, smooth_noise(256, 28, random), {1.012F, 1.014F, 1.014F});
  paint(light, smooth_noise(512, 170, random), {1.006F, 1.01F, 1.01F});
  // The choroid's vessels show through as pale, winding bands.
  cv::Mat1f bands = cv::abs(smooth_noise(512, 26, random));
  paint(light, blurred(cv::max(1 - 2.5 * bands, 0), 1.5), {1 + 2 * streaks, 1 + streaks, 1});
  paint(light, Blob{fovea, 0.11F, 1}, {0.87F, 0.8F, 0.8F});
  paint(light, Blob{fovea, 0.03F, 1}, {0.88F, 0.8F, 0.75F});
  return resized(light, kCanvas);
}

void draw_disc(cv::Mat3f& light, cv::Point2f disc, float temporal, Random& random) {
  paint(light, Blob{disc + cv::Point2f(0.05F * temporal, 0), 0.17F, 1, 1.5F, CV_PI / 2},
        {1.06F, 1.13F, 1.25F});
  paint(light, Blob{disc + cv::Point2f(0.006F * temporal, 0), kDiscShare * 1.06F, 0.15F},
        cv::Vec3f::all(0.9F));
  paint(light, Blob{disc, kDiscShare, 0.13F, 0.92F}, cv::Vec3f::all(0.25F), {0.78F, 0.52F, 0.29F});
  paint(light, Blob{disc + cv::Point2f(0.012F * temporal, 0), kDiscShare * random.uniform(0.3F, 0.48F), 0.6F},
        cv::Vec3f::all(0.2F), {0.85F, 0.74F, 0.5F});
}

/// How much of each pixel the vessels cover. They are drawn at twice the size, so that thin ones come out
/// faint.
cv::Mat1f cover_of(const std::vector<VesselNode>& nodes, float widening) {
  constexpr int kFine = 2 * kCanvas;
  constexpr int kFractionBits = 3;
  cv::Mat1b fine = cv::Mat1b::zeros(kFine, kFine);
  for (const VesselNode& node : nodes) {
    if (node.parent < 0) continue;
    const int width = cvRound(widening * node.width * kFine);
    if (width == 0) continue;
    cv::line(fine, nodes[node.parent].at * (kFine << kFractionBits), node.at * (kFine << kFractionBits), 255,
             width, cv::LINE_8, kFractionBits);
  }
  cv::Mat1f cover;
  resized(fine, kCanvas).convertTo(cover, CV_32F, 1.0 / 255);
  return cover;
}

cv::Mat1f draw_vessels(cv::Mat3f& light, cv::Point2f disc, cv::Point2f fovea, Random& random) {
  cv::Mat1f all = cv::Mat1f::zeros(light.size());
  const float first_arch = random.uniform(0.19F, 0.23F);
  for (const bool vein : {false, true}) {
    const auto nodes = grow_vessels(disc - cv::Point2f(0, vein ? 0.F : 0.004F), fovea,
                                    first_arch + (vein ? 0.06F : 0), random);
    const float widening = vein ? 1.15F : 0.88F;
    const cv::Mat1f cover = cover_of(nodes, widening);
    // A thin vessel holds a thin layer of blood, so it is paler too.
    const cv::Mat1f depth = blurred(cover, 1.1).mul(0.25 + 0.85 * blurred(cover, 3));
    paint(light, depth, vein ? cv::Vec3f(0.84F, 0.64F, 0.7F) : cv::Vec3f(0.94F, 0.74F, 0.78F));
    paint(light, blurred(cover_of(nodes, 0.075F), 1), {1.03F, 1.16F, 1.14F});  // the glint along wide ones
    all = cv::max(all, cv::Mat(cover));
  }
  return all;
}

/// The flecks stay in their places, and the flash lights them more in some shots than in others.
void look_through_odd_camera(cv::Mat3f& light, Random& random) {
  Random lens(7);
  const float glint = random.uniform(0.1F, 1.1F);
  for (int cluster = 0; cluster < 3; ++cluster) {
    const cv::Point2f centre = somewhere(lens, 0.25F);
    for (int i = 0; i < 24; ++i) {
      const cv::Point2f at = centre + lens.uniform(0.005F, 0.05F) * heading(lens.angle());
      const Blob fleck{at, lens.log_uniform(0.002F, 0.005F), 0.35F, lens.uniform(1, 1.6F), lens.angle()};
      paint(light, fleck, cv::Vec3f::all(1 - 0.35F * glint), glint * cv::Vec3f(0.36F, 0.29F, 0.1F));
    }
  }
  cv::multiply(light, cv::Scalar(0.94, 1.1, 0.8), light);
}

}  // namespace

DrawnEye draw_eye(const EyeOptions& options) {
  Random pigment(options.patient);
  Random random(options.patient, 1 + static_cast<int>(options.side));
  if (options.flaw == Flaw::not_retina) return {.picture = draw_not_retina(Subject::outer_eye, random)};

  const float temporal = options.side == Eye::left ? 1 : -1;  // a left eye's disc is on the left
  const cv::Point2f fovea = somewhere(random, 0.03F) + cv::Point2f(0.03F * temporal, 0.01F);
  const cv::Point2f disc = fovea - cv::Point2f(0.34F * temporal, random.uniform(0.01F, 0.05F));
  Shot shot{draw_ground(pigment, random, fovea), cv::Mat1b::zeros(kCanvas, kCanvas)};
  draw_disc(shot.light, disc, temporal, random);
  const cv::Mat1f vessels = draw_vessels(shot.light, disc, fovea, random);
  DrawnEye eye{.vessels = vessels >= 0.5F, .disc = disc * kCanvas, .fovea = fovea * kCanvas};
  eye.lesions = draw_lesions(shot.light, options.grade, {vessels, disc, fovea}, random);

  if (options.odd_camera) look_through_odd_camera(shot.light, random);
  shot.light *= 0.55;  // the flash falls off towards the rim
  paint(shot.light, Blob{somewhere(random, 0.05F), 0.5F, 0.55F}, cv::Vec3f::all(1 / 0.55F));
  shot.light = blurred(shot.light, 0.6);
  cv::circle(shot.aperture, {kCanvas / 2, kCanvas / 2}, kCanvas / 2 - 6, 255, cv::FILLED);
  spoil(shot, options.flaw, 0.85F, random);
  eye.picture = expose(shot, 1.2F, random);
  eye.field = shot.aperture;
  return eye;
}

}  // namespace saccade
