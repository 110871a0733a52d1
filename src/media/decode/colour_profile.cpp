#include "media/decode/colour_profile.h"

#include <lcms2.h>

#include <memory>
#include <opencv2/core.hpp>

#include "base/error.h"

namespace saccade {
namespace {

using IccProfile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
using IccTransform = std::unique_ptr<void, decltype(&cmsDeleteTransform)>;

/// Null if the profile is not for RGB.
IccTransform transform_from(std::string_view profile, bool deep) {
  const IccProfile source(cmsOpenProfileFromMem(profile.data(), profile.size()), cmsCloseProfile);
  if (!source) throw_damaged_profile();
  if (cmsGetColorSpace(source.get()) != cmsSigRgbData) return {nullptr, cmsDeleteTransform};
  const IccProfile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  // For 16 bits, lcms would interpolate in a table that is too coarse for the shadows of a linear picture.
  IccTransform transform(
      cmsCreateTransform(source.get(), deep ? TYPE_RGB_16 : TYPE_RGB_8, srgb.get(), TYPE_RGB_8,
                         INTENT_RELATIVE_COLORIMETRIC,
                         cmsFLAGS_BLACKPOINTCOMPENSATION | (deep ? cmsFLAGS_NOOPTIMIZE : 0)),
      cmsDeleteTransform);
  if (!transform) throw_damaged_profile();
  return transform;
}

cv::Mat3b transformed(const cv::Mat& pixels, const IccTransform& transform) {
  cv::Mat3b result(pixels.size());
  for (int y = 0; y < pixels.rows; ++y)
    cmsDoTransform(transform.get(), pixels.ptr(y), result.ptr(y), pixels.cols);
  return result;
}

bool changes_colours(const IccTransform& transform) {
  constexpr double kRounding = 3;  // sRGB profiles differ among themselves by this many levels
  cv::Mat3b probe(1, 8 * 8 * 8);
  for (int i = 0; i < probe.cols; ++i)
    probe(0, i) = cv::Vec3i(i / 64, i / 8 % 8, i % 8) * 32 + cv::Vec3i::all(24);
  return cv::norm(transformed(probe, transform), probe, cv::NORM_INF) > kRounding;
}

}  // namespace

void throw_damaged_profile() { throw Error("the picture's colour profile is damaged"); }

bool differs_from_srgb(std::string_view profile) {
  thread_local std::pair<std::string, bool> last;  // a batch mostly comes from one camera
  if (profile.empty()) return false;
  if (profile != last.first) {
    const IccTransform transform = transform_from(profile, false);
    last = {std::string(profile), transform && changes_colours(transform)};
  }
  return last.second;
}

cv::Mat3b to_srgb(const cv::Mat& pixels, std::string_view profile) {
  return transformed(pixels, transform_from(profile, pixels.depth() == CV_16U));
}

std::string profile_from(const Chromaticities& colours, double gamma) {
  constexpr std::array kSrgbCurve{2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
  const std::unique_ptr<cmsToneCurve, decltype(&cmsFreeToneCurve)> curve(
      gamma > 0 ? cmsBuildGamma(nullptr, gamma) : cmsBuildParametricToneCurve(nullptr, 4, kSrgbCurve.data()),
      cmsFreeToneCurve);
  const auto colour = [&](std::size_t i) { return cmsCIExyY{colours[2 * i], colours[2 * i + 1], 1}; };
  const cmsCIExyY white = colour(0);
  const cmsCIExyYTRIPLE primaries{colour(1), colour(2), colour(3)};
  std::array curves{curve.get(), curve.get(), curve.get()};
  const IccProfile profile(cmsCreateRGBProfile(&white, &primaries, curves.data()), cmsCloseProfile);
  cmsUInt32Number size = 0;
  if (!profile || cmsSaveProfileToMem(profile.get(), nullptr, &size) == 0) throw_damaged_profile();
  std::string bytes(size, '\0');
  cmsSaveProfileToMem(profile.get(), bytes.data(), &size);
  return bytes;
}

}  // namespace saccade
