#include "media/decode/row_reducer.h"

#include <algorithm>
#include <opencv2/core.hpp>

#include "media/decode/colour_profile.h"
#include "media/decode/decoders.h"

namespace saccade {

RowReducer::RowReducer(std::int64_t width, std::int64_t height, ReadOptions options)
    : size_(static_cast<int>(width), static_cast<int>(height)),
      cell_(std::max(1, std::min(size_.width, size_.height) / options.least_side)) {
  check_size(width, height);
  reduced_.create((size_.height + cell_ - 1) / cell_, (size_.width + cell_ - 1) / cell_);
  sums_.resize(3 * width);
}

void RowReducer::add(std::span<const std::uint16_t> row) {
  for (std::size_t i = 0; i < sums_.size(); ++i) sums_[i] += static_cast<float>(row[i]);
  const int y = rows_seen_ / cell_;
  const int rows = ++rows_seen_ - y * cell_;
  if (rows < cell_ && rows_seen_ < size_.height) return;
  const auto* columns = reinterpret_cast<const cv::Vec3f*>(sums_.data());
  for (int x = 0; x < reduced_.cols; ++x) {
    const int count = std::min(cell_, size_.width - x * cell_);
    cv::Vec3f sum;
    for (int i = 0; i < count; ++i) sum += columns[x * cell_ + i];
    reduced_(y, x) = sum / (rows * count);
  }
  std::ranges::fill(sums_, 0.F);
}

Photograph RowReducer::finish(int bits, std::string_view profile) const {
  if (differs_from_srgb(profile)) {
    cv::Mat samples;
    reduced_.convertTo(samples, bits > 8 ? CV_16U : CV_8U, (bits > 8 ? 65535.0 : 255.0) / ((1 << bits) - 1));
    return {to_srgb(samples, profile), size_};
  }
  double brightest = 0;
  cv::minMaxIdx(reduced_.reshape(1), nullptr, &brightest);
  for (const int used : {14, 12, 10, 8}) {
    if (used < bits && brightest < (1 << used)) bits = used;
  }
  Photograph photograph{{}, size_};
  reduced_.convertTo(photograph.pixels, CV_8U, 255.0 / ((1 << bits) - 1));
  return photograph;
}

}  // namespace saccade
