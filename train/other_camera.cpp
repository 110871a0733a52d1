#include "train/other_camera.h"

#include <opencv2/imgproc.hpp>

#include "extract/retina/detectors/maps.h"
#include "media/decode/decoders.h"
#include "media/decode/encode.h"
#include "research/draw/spoil.h"

namespace saccade {
namespace {

cv::Matx23f random_pose(const CameraOptions& options, Random& random) {
  const float turn = random.uniform(-options.most_turn, options.most_turn);
  const float zoom = random.uniform(options.least_zoom, options.most_zoom);
  const float middle = (kSide - 1) / 2.F;
  cv::Matx23f pose = cv::getRotationMatrix2D_({middle, middle}, turn, zoom);
  for (int axis = 0; axis < 2; ++axis) pose(axis, 2) += kSide * options.most_shift * random.uniform(-1, 1);
  return random.chance(0.5F) ? pose : chained({-1, 0, kSide - 1, 0, 1, 0}, pose);
}

/// Cameras differ in gamma, white balance and crosstalk. IDRiD has almost no blue; most others do.
cv::Mat3f tinted(const cv::Mat3b& colour, Random& random) {
  cv::Mat1f curve(1, 256);
  const float gamma = random.log_uniform(0.7F, 1.6F);
  for (int i = 0; i < 256; ++i) curve(i) = std::pow(static_cast<float>(i) / 255, gamma);
  cv::Mat3f light;
  cv::LUT(colour, curve, light);

  cv::Matx34f mix = cv::Matx34f::zeros();
  for (int c = 0; c < 3; ++c) mix(c, c) = random.uniform(0.75F, 1.2F);

  mix(2, 2) *= random.uniform(0.2F, 1);
  mix(2, 1) = random.chance(0.75F) ? random.uniform(0, 0.8F) : 0;
  mix(0, 1) = random.uniform(-0.15F, 0.4F);
  mix(1, 0) = random.uniform(-0.03F, 0.15F);
  if (random.chance(0.2F)) {  // some cameras see a yellow retina, whose vessels are dark in red too
    const float yellow = random.uniform();
    mix(1, 1) *= 1 + yellow;
    mix(0, 0) *= 1 - 0.7F * yellow;
    mix(0, 1) += 1.5F * yellow;
  }
  const cv::Scalar mean = cv::mean(light);
  const cv::Vec3f mixed = mix * cv::Vec4f(cv::Vec4d(mean));
  mix *= random.uniform(0.22F, 0.62F) * 2 / (mixed[0] + mixed[1]);
  const float veil = random.uniform(-0.03F, 0.09F);
  for (int c = 0; c < 3; ++c) mix(c, 3) = veil * random.uniform(0.5F, 1);
  cv::transform(light, light, mix);
  return light;
}

/// A sensor smaller than the aperture, which then shows in the corners at most.
void keep_sensor_rectangle(cv::Mat1b& aperture, Random& random) {
  const float width = random.uniform(0.72F, 0.95F) * static_cast<float>(aperture.cols);
  const cv::Size size(cvRound(width), cvRound(width * random.uniform(0.66F, 1)));
  cv::Mat1b sensor = cv::Mat1b::zeros(aperture.size());
  sensor(cv::Rect(cv::Point(aperture.size() - size) / 2, size)).setTo(255);
  aperture &= sensor;
}

void wear(Shot& shot, const CameraOptions& options, Random& random) {
  for (const Flaw mild : {Flaw::blur, Flaw::haze, Flaw::dark, Flaw::glare}) {
    const float likelihood = mild == Flaw::blur || mild == Flaw::haze ? 0.35F : 0.1F;
    if (random.chance(likelihood)) spoil(shot, mild, random.uniform(0, options.most_severity), random);
  }
  if (random.chance(0.15F)) {
    spoil(shot, Flaw::field, random.uniform(0, 0.35F), random);
  } else if (random.chance(0.15F)) {
    keep_sensor_rectangle(shot.aperture, random);
  }
  spoil(shot, options.flaw, random.uniform(0.55F, 1), random);
}

void sharpen(cv::Mat3b& picture, Random& random) {
  const double amount = random.uniform(0.2F, 1.2F);
  cv::addWeighted(picture, 1 + amount, blurred(picture, random.uniform(0.7F, 2)), -amount, 0, picture);
}

}  // namespace

cv::Mat1f View::transfer(const cv::Mat1f& map, int side) const {
  cv::Mat1f moved;
  cv::warpAffine(map, moved, to_source, {kSide, kSide}, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP,
                 cv::BORDER_REPLICATE);
  return resized(moved, side);
}

std::optional<View> through_other_camera(const DataSet& source, const CameraOptions& options,
                                         Random& random) {
  const cv::Matx23f pose = random_pose(options, random);
  const bool clean = random.chance(options.clean_share);
  const int drawn_side = random.chance(0.5F) ? random.between(448, 576) : random.between(576, 1200);
  const int side = std::min(options.most_side, clean ? kSide : drawn_side);
  const bool grainy = !clean && options.grainy_share > 0 && random.chance(options.grainy_share);
  cv::Mat3b posed;
  cv::warpAffine(source.extended, posed, pose, {kSide, kSide},
                 side < 700 && !grainy ? cv::INTER_LINEAR : cv::INTER_CUBIC, cv::BORDER_REPLICATE);
  if (grainy) sharpen(posed, random);
  cv::resize(posed, posed, {side, side}, 0, 0,
             random.chance(0.5F) && !grainy ? cv::INTER_AREA : cv::INTER_CUBIC);
  const cv::Matx23f to_picture = chained(pose, scaling_between({kSide, kSide}, {side, side}));

  Shot shot{tinted(posed, random), cv::Mat1b::zeros(side, side)};
  cv::circle(shot.aperture, {side / 2, side / 2}, side / 2 - 1, 255, cv::FILLED);
  if (random.chance(0.5F)) {
    cv::Mat1b known;
    cv::warpAffine(source.retina.inside, known, to_picture, {side, side}, cv::INTER_NEAREST);
    shot.aperture &= known;
  }
  add_artefacts(shot.light, random);
  if (!clean && !grainy) wear(shot, options, random);
  // Shrinking a photograph averages its noise away, unless the program that does it just drops pixels.
  const float kept_noise = random.chance(0.3F) ? 1.5F : static_cast<float>(side) / kSide;
  const float noise = clean ? 0 : random.uniform(0, options.most_noise) * kept_noise;
  cv::Mat3b picture = expose(shot, grainy ? random.log_uniform(1, 7) : noise, random);
  if (random.chance(0.3F) && !grainy) sharpen(picture, random);
  if (random.chance(0.1F)) stamp_date(picture, random);

  const std::optional<Retina> retina =
      normalise(decode_jpeg(encode_jpeg(picture, random.between(clean || grainy ? 92 : 70, 97)), {}).pixels);
  if (!retina) return std::nullopt;
  return View{*retina, chained(retina->to_picture, inverted(to_picture))};
}

}  // namespace saccade
