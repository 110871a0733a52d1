#pragma once

#include <cstdint>
#include <filesystem>
#include <opencv2/core/mat.hpp>
#include "media/format.h"

namespace saccade {

struct Photograph {
  cv::Mat3b pixels;   ///< sRGB, upright, and perhaps reduced.
  cv::Size own_size;  ///< The upright size before any reduction.
};

struct ReadOptions {
  /// A large photograph is reduced as it is decoded, but its shorter side keeps at least this many pixels.
  int least_side = 1024;
  /// Grey DICOM goes through its rescale, window and polarity. Otherwise it is only stretched to its range.
  bool as_displayed = true;
};

/// Reads JPEG, PNG, TIFF, DICOM, BMP, PPM or WebP, known by content and not by name. Transparent pixels
/// become black. Throws Error with the cause alone; the caller knows the file. A decoder can still crash on a
/// damaged file, so batches read in worker processes.
[[nodiscard]] Photograph read_photograph(const std::filesystem::path& path, ReadOptions options = {});

}  // namespace saccade
