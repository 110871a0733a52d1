#pragma once

#include <array>
#include <opencv2/core/mat.hpp>
#include <string>
#include <string_view>

namespace saccade {

/// Whether pixels under this ICC profile differ from sRGB by more than rounding. An empty profile does not,
/// nor one that is not for RGB. Throws Error if the profile is damaged.
[[nodiscard]] bool differs_from_srgb(std::string_view profile);

/// `pixels` are RGB of 8 or 16 bits, under a profile that differs from sRGB.
[[nodiscard]] cv::Mat3b to_srgb(const cv::Mat& pixels, std::string_view profile);

[[noreturn]] void throw_damaged_profile();

/// The x and y of white, red, green and blue.
using Chromaticities = std::array<double, 8>;
constexpr Chromaticities kSrgbColours{0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06};
constexpr Chromaticities kAdobeRgbColours{0.3127, 0.329, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06};

/// The ICC profile of a colour space that a file names in another way. A `gamma` of 0 means sRGB's own curve.
[[nodiscard]] std::string profile_from(const Chromaticities& colours, double gamma);

}  // namespace saccade
