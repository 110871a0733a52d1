#pragma once

#include <opencv2/core/mat.hpp>
#include <string>

namespace saccade {

constexpr int kReportQuality = 80;

/// The resolution at which a JPEG file keeps colour.
enum class Chroma { half, full };

/// The bytes of a JPEG file. `quality` is libjpeg's, 1 to 100.
[[nodiscard]] std::string encode_jpeg(const cv::Mat3b& rgb, int quality, Chroma chroma = Chroma::half);

/// The bytes of a PNG file, from 8-bit grey or RGB.
[[nodiscard]] std::string encode_png(const cv::Mat& pixels);

}  // namespace saccade
