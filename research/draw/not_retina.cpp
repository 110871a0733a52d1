#include "research/draw/not_retina.h"

#include <opencv2/imgproc.hpp>
#include <string>

#include "extract/retina/detectors/maps.h"
#include "research/draw/spoil.h"

namespace saccade {
namespace {

constexpr int kSheetSide = 576;

cv::Vec3f any_colour(Random& random) { return {random.uniform(), random.uniform(), random.uniform()}; }

/// Skin and tissue share the retina's hues, which makes them the hard cases.
cv::Vec3f warm_colour(Random& random) {
  const float green = random.uniform(0.35F, 0.85F);
  return random.uniform(0.3F, 1) * cv::Vec3f(1, green, green * random.uniform(0.3F, 1));
}

void fill(cv::Mat3f& light, const Blob& blob, const cv::Vec3f& colour) { paint(light, blob, {}, colour); }

void mottle(cv::Mat3f& light, float strength, Random& random) {
  for (const int cells : {3, 10, 40, 160}) {
    const cv::Mat1f noise = smooth_noise(kSheetSide, cells, random);
    paint(light, noise, cv::Vec3f::all(1 + strength * random.uniform()));
  }
}

/// Hair, lashes, creases and cables: dark curves that a vessel detector takes for vessels.
void add_strands(cv::Mat3f& light, int count, const Blob& roots, Random& random) {
  cv::Mat1b strands = cv::Mat1b::zeros(light.size());
  const float combed = random.angle();
  const float disorder = random.log_uniform(0.15F, 3);
  const int longest = random.between(6, 40);
  for (int i = 0; i < count; ++i) {
    const cv::Point2f root = somewhere(random, roots.radius) - cv::Point2f(0.5F, 0.5F);
    cv::Point2f at = (roots.centre + cv::Point2f(root.x, root.y / roots.stretch)) * kSheetSide;
    float angle = combed + random.normal(disorder);
    const float curl = random.normal(0.08F);
    const int width = random.between(1, 4);
    for (int step = random.between(3, longest); step > 0; --step) {
      const cv::Point2f next = at + 7 * heading(angle += curl + random.normal(0.06F));
      cv::line(strands, at, next, 255, width, cv::LINE_AA);
      at = next;
    }
  }
  cv::Mat1f cover;
  strands.convertTo(cover, CV_32F, 1.0 / 255);
  const float left = random.uniform(0.15F, 0.85F);
  paint(light, cover, {left + (1 - left) * random.uniform(0, 0.3F), left, left});
}

void add_eye(cv::Mat3f& light, cv::Point2f centre, float size, Random& random) {
  fill(light, {centre, size * 0.45F, 0.1F, 2.2F, random.normal(0.1F)},
       cv::Vec3f(0.9F, 0.83F, 0.78F) * random.uniform(0.6F, 1));
  const cv::Vec3f iris = random.chance(0.6F) ? warm_colour(random) : any_colour(random);
  fill(light, {centre, size * 0.42F, 0.08F}, iris * 0.5F);
  fill(light, {centre, size * random.uniform(0.12F, 0.3F), 0.1F},
       random.chance(0.3F) ? cv::Vec3f(0.7F, 0.25F, 0.1F) : cv::Vec3f::all(0.03F));
  fill(light, {centre + 0.1F * size * heading(random.angle()), size * 0.05F}, cv::Vec3f::all(1));
  for (const float side : {-0.5F, 0.5F}) {
    add_strands(light, cvRound(150 * size), {centre + cv::Point2f(0, side * size), size, 0, 6}, random);
  }
}

/// Overlapping shapes of all sizes have the statistics of everyday scenes (the dead-leaves model).
void add_clutter(cv::Mat3f& light, int count, Random& random) {
  const float warm = random.uniform();
  const float softness = random.log_uniform(0.02F, 0.6F);
  for (int i = 0; i < count; ++i) {
    const cv::Vec3f colour = random.chance(warm) ? warm_colour(random) : any_colour(random);
    const Blob leaf{somewhere(random, 0.7F), 0.012F / std::pow(random.uniform(0.01F, 1), 0.7F), softness,
                    random.log_uniform(0.1F, 2), random.angle()};
    fill(light, leaf, colour);
  }
}

void add_face(cv::Mat3f& light, Random& random) {
  add_clutter(light, random.between(0, 60), random);
  const cv::Point2f centre = somewhere(random, 0.1F);
  const float size = random.uniform(0.25F, 0.6F);
  const auto at = [&](float x, float y) { return centre + size * cv::Point2f(x, y); };
  const cv::Vec3f skin = warm_colour(random);
  fill(light, {at(0, -0.2F), size, 0.05F, 0.9F}, warm_colour(random) * 0.3F);
  fill(light, {centre, size, 0.04F, 0.75F}, skin);
  add_strands(light, 60, {at(0, -0.8F), 0.7F * size, 0, 3}, random);
  for (const float side : {-0.3F, 0.3F}) add_eye(light, at(side, -0.15F), 0.15F * size, random);
  fill(light, {at(0, 0.25F), 0.05F * size, 0.8F, 2.5F}, skin * 0.6F);
  fill(light, {at(0, 0.55F), 0.07F * size, 0.3F, 3.5F}, skin.mul({0.85F, 0.5F, 0.55F}));
}

void add_print(cv::Mat3f& light, Random& random) {
  light = cv::Vec3f(1, random.uniform(0.8F, 1), random.uniform(0.5F, 0.9F)) * random.uniform(0.5F, 1);
  const int leading = random.between(16, 90);
  for (int y = leading; y < kSheetSide; y += leading) {
    std::string words(60, ' ');
    for (char& letter : words)
      letter = static_cast<char>(random.chance(0.2F) ? ' ' : random.between('0', 'z'));
    cv::putText(light, words, {random.between(0, 80), y}, cv::FONT_HERSHEY_SIMPLEX, leading / 40.0,
                cv::Scalar::all(random.uniform(0, 0.3F)), 1 + leading / 30);
  }
}

}  // namespace

cv::Mat3b draw_not_retina(Subject subject, Random& random) {
  Shot shot{cv::Mat3f(kSheetSide, kSheetSide, warm_colour(random)), cv::Mat1b(kSheetSide, kSheetSide, 255)};
  switch (subject) {
    case Subject::face:
      add_face(shot.light, random);
      break;
    case Subject::outer_eye: {
      const cv::Point2f centre = somewhere(random, 0.3F);
      add_eye(shot.light, centre, random.uniform(0.25F, 0.7F), random);
      break;
    }
    case Subject::clutter:
      add_clutter(shot.light, cvRound(random.log_uniform(10, 600)), random);
      break;
    case Subject::page:
      add_print(shot.light, random);
      break;
    case Subject::texture:
      mottle(shot.light, random.log_uniform(0.02F, 0.3F), random);
      add_artefacts(shot.light, random);
      break;
  }
  if (random.chance(0.4F))
    add_strands(shot.light, cvRound(random.log_uniform(3, 200)), {{0.5F, 0.5F}, 0.6F}, random);
  mottle(shot.light, random.uniform(0.02F, 0.12F), random);
  shot.light = blurred(shot.light, random.log_uniform(0.4F, 2.5F));
  if (random.chance(0.5F)) {  // taken with the fundus camera itself
    shot.aperture = 0;
    cv::circle(shot.aperture, {kSheetSide / 2, kSheetSide / 2},
               cvRound(kSheetSide * random.uniform(0.48F, 0.62F)), 255, cv::FILLED);
  }
  const cv::Mat3b picture = expose(shot, random.uniform(0, 4), random);
  return random.chance(0.5F) ? picture : cv::Mat3b(picture.rowRange(kSheetSide / 8, kSheetSide * 7 / 8));
}

}  // namespace saccade
