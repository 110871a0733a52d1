#pragma once

#include <opencv2/core/mat.hpp>
#include <string_view>

namespace saccade {

/// Unpacks one run-length encoded frame of three samples a pixel (PS3.5 annex G), of 8 or 16 bits each.
/// GDCM 3.0 mixes up the colours of the 16-bit kind. Throws Error if the frame falls short.
[[nodiscard]] cv::Mat unpack_colour_rle(std::string_view frame, cv::Size size, int bits);

}  // namespace saccade
