#include "media/decode/video.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "base/error.h"
#include "media/decode/decoders.h"
#include "media/format.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

class FolderFrames : public FrameSource {
 public:
  explicit FolderFrames(const fs::path& folder) : files_(frame_files(folder)) {}

  std::optional<VideoFrame> next(bool want_pixels) override {
    if (next_ == files_.size()) return std::nullopt;
    const fs::path& file = files_[next_++];
    if (!want_pixels) return VideoFrame();
    try {
      return VideoFrame{as_frame(read_photograph(file, kFrameReading))};
    } catch (const Error& fault) {
      return VideoFrame{.fault = fmt::format("{}: {}", file.filename().string(), fault.what())};
    }
  }

 private:
  std::vector<fs::path> files_;
  std::size_t next_ = 0;
};

}  // namespace

cv::Size reduced_frame_size(cv::Size size, int most_side) {
  const double scale = std::min(1.0, static_cast<double>(most_side) / std::max(size.width, size.height));
  return {std::max(1, cvRound(size.width * scale)), std::max(1, cvRound(size.height * scale))};
}

cv::Mat3b as_frame(const Photograph& picture) {
  cv::Mat3b pixels;
  cv::resize(picture.pixels, pixels, reduced_frame_size(picture.pixels.size()), 0, 0, cv::INTER_AREA);
  return pixels;
}

std::unique_ptr<FrameSource> open_video(const fs::path& path, int threads) {
  if (std::error_code ignored; fs::is_directory(path, ignored)) return std::make_unique<FolderFrames>(path);
  const std::uintmax_t size = checked_size(path);
  if (format_of(path) == Format::dicom) return open_dicom_frames(path, threads);
  return open_stream(path, std::array{Extent{0, size}}, threads);
}

}  // namespace saccade
