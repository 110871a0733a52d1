#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "media/decode/photograph.h"

namespace saccade {

/// Averages rows into square cells as they are decoded, so that a large photograph is never whole in memory.
class RowReducer {
 public:
  /// Throws Error if the size is past the limits.
  RowReducer(std::int64_t width, std::int64_t height, ReadOptions options);

  /// The next row from the top: red, green and blue of each pixel.
  void add(std::span<const std::uint16_t> row);

  /// Scales samples of `bits` bits to 8. Sensors of 10, 12 or 14 bits are often stored unscaled in 16, so
  /// a deep picture's range is the least of those that holds it, unless its ICC `profile` says what they
  /// mean.
  [[nodiscard]] Photograph finish(int bits, std::string_view profile) const;

 private:
  cv::Size size_;
  int cell_;
  int rows_seen_ = 0;
  std::vector<float> sums_;
  cv::Mat_<cv::Vec3w> reduced_;
};

}  // namespace saccade
