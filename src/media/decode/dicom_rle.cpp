#include "media/decode/dicom_rle.h"

#include <array>
#include <cstring>
#include <opencv2/core.hpp>

#include "base/error.h"

namespace saccade {
namespace {

[[noreturn]] void throw_short() { throw Error("the DICOM file's compressed picture is cut short"); }

/// PackBits: a byte n >= 0 is followed by n + 1 literal bytes, and n > -128 by one byte to repeat 1 - n
/// times.
void unpack_segment(std::string_view packed, cv::Mat& samples, std::size_t byte_of_pixel) {
  const std::size_t pixels = samples.total();
  const std::size_t stride = samples.elemSize();
  for (std::size_t filled = 0; filled < pixels;) {
    if (packed.empty()) throw_short();
    const int n =
        static_cast<unsigned char>(packed[0]) - (static_cast<unsigned char>(packed[0]) < 128 ? 0 : 256);
    const std::size_t given = n >= 0 ? n + 1 : (n == -128 ? 0 : 1);
    if (packed.size() <= given) throw_short();
    const std::size_t count = n >= 0 || n == -128 ? given : 1 - n;
    for (std::size_t i = 0; i < count && filled < pixels; ++i) {
      samples.data[filled++ * stride + byte_of_pixel] = packed[n >= 0 ? 1 + i : 1];
    }
    packed.remove_prefix(1 + given);
  }
}

}  // namespace

cv::Mat unpack_colour_rle(std::string_view frame, cv::Size size, int bits) {
  std::array<std::uint32_t, 16> header{};  // the number of segments, then where each starts
  if (frame.size() < sizeof header) throw_short();
  std::memcpy(header.data(), frame.data(), sizeof header);
  cv::Mat samples(size, bits == 8 ? CV_8UC3 : CV_16UC3);
  const std::size_t segments = samples.elemSize();
  if (header[0] != segments) throw Error("the DICOM file's picture is damaged");
  for (std::size_t i = 0; i < segments; ++i) {
    const std::size_t end = i + 1 < segments ? header[i + 2] : frame.size();
    if (header[i + 1] > end || end > frame.size()) throw_short();
    // A sample's high byte comes first, and this machine stores it last.
    unpack_segment(frame.substr(header[i + 1], end - header[i + 1]), samples, bits == 8 ? i : i ^ 1U);
  }
  return samples;
}

}  // namespace saccade
