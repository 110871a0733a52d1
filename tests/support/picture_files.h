#pragma once

#include <filesystem>
#include <opencv2/core.hpp>
#include <string>

#include "research/draw/eye.h"

// Pictures in the many forms that cameras and programs save them in.
namespace saccade {

[[nodiscard]] std::string jpeg_of(const EyeOptions& eye);

/// A JPEG with an EXIF orientation put in.
[[nodiscard]] std::string with_orientation(std::string jpeg, int orientation);

/// `pixels` has 8 or 16 bits, and 1, 3 or 4 channels.
void write_png(const std::filesystem::path& path, const cv::Mat& pixels, bool interlaced = false);

struct TiffForm {
  int orientation = 1;
  bool planar = false;
  int pages = 1;
};
void write_tiff(const std::filesystem::path& path, const cv::Mat& pixels, TiffForm form = {});

struct DicomForm {
  std::string patient = "P1";
  std::string study = "1.2.3";
  std::string laterality = "L";
  bool ybr = false;
  bool planar = false;
  bool jpeg = false;
};
[[nodiscard]] std::string dicom_of(const cv::Mat3b& rgb, const DicomForm& form = {});

[[nodiscard]] inline double mean_difference(const cv::Mat& one, const cv::Mat& other) {
  if (one.size() != other.size()) return 255;
  return cv::norm(one, other, cv::NORM_L1) / static_cast<double>(one.total() * one.channels());
}

}  // namespace saccade
