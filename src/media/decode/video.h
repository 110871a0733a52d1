#pragma once

#include <cmath>
#include <filesystem>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <string>

#include "base/error.h"

namespace saccade {

/// Frames larger than this are reduced to it as they are read.
constexpr int kMostFrameSide = 640;

struct VideoFrame {
  cv::Mat3b pixels;      ///< RGB. Empty if it was not wanted, or could not be read.
  double seconds = NAN;  ///< From the first frame, if the file says.
  std::string fault;     ///< Why it cannot be trusted. The pixels may be the decoder's guess.
};

/// Several threads decode a damaged video differently from run to run, and miss damage. So a source that uses
/// them throws this before any frame could differ, and the video must be opened again with one.
struct NeedsOneThread : Error {
  NeedsOneThread() : Error("the video is damaged") {}
};

/// A video's frames, one at a time, in the order in which the decoder gives them.
class FrameSource {
 public:
  virtual ~FrameSource() = default;

  /// Nothing at the end. Throws Error, with the cause alone, if the end comes before it should, or
  /// if the file holds more than was read.
  virtual std::optional<VideoFrame> next(bool want_pixels) = 0;

  /// The frame that next() gave exactly this time, found without decoding all before it. Times must rise from
  /// call to call. Nothing if that cannot be done; after any call, next() no longer keeps count.
  virtual std::optional<VideoFrame> seek(double /*seconds*/) { return std::nullopt; }

  int most_side = kMostFrameSide;  ///< Set it before the first frame. Only streams heed it.
};

/// MP4, QuickTime, AVI, MPEG, Matroska, WMV, FLV, MXF, multi-frame DICOM, or a folder of pictures. The path
/// names a local file, and no other file or address is ever opened on its behalf. Throws Error with the cause
/// alone. A decoder can crash on a damaged file, so batches read in a worker process.
[[nodiscard]] std::unique_ptr<FrameSource> open_video(const std::filesystem::path& path, int threads = 1);

[[nodiscard]] cv::Size reduced_frame_size(cv::Size size, int most_side = kMostFrameSide);

}  // namespace saccade
