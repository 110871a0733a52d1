#pragma once

#include <filesystem>
#include <opencv2/core.hpp>
#include <string>
#include <vector>

#include "research/draw/eye.h"

// Pictures in the many forms that cameras and programs save them in.
namespace saccade {

[[nodiscard]] std::string jpeg_of(const EyeOptions& eye);

/// A JPEG with an EXIF orientation put in.
[[nodiscard]] std::string with_orientation(std::string jpeg, int orientation);

/// A JPEG with the segment APPn put in, and a PNG with a chunk put in after its header.
[[nodiscard]] std::string with_segment(std::string jpeg, int n, const std::string& content);
[[nodiscard]] std::string with_chunk(std::string png, const std::string& name, const std::string& content);

/// `pixels` has 8 or 16 bits, and 1, 3 or 4 channels.
void write_png(const std::filesystem::path& path, const cv::Mat& pixels, bool interlaced = false);

struct TiffForm {
  int orientation = 1;
  bool planar = false;
  int pages = 1;
  cv::Mat last_page;  ///< A page after those, if any.
  bool jpeg = false;
  std::string profile;
};
void write_tiff(const std::filesystem::path& path, const cv::Mat& picture, const TiffForm& form = {});

struct DicomForm {
  std::string patient = "P1";
  std::string study = "1.2.3";
  std::string laterality = "L";
  bool ybr = false;
  bool planar = false;
  bool jpeg = false;
  std::string character_set;
  std::string profile;
  int frames = 0;                      ///< As the header states it, if at all.
  int process = 50;                    ///< The end of the transfer syntax, for compressed pixels.
  std::vector<std::string> fragments;  ///< Compressed pixels, in place of the picture's own.
};
[[nodiscard]] std::string dicom_of(const cv::Mat3b& rgb, const DicomForm& form = {});

[[nodiscard]] inline double mean_difference(const cv::Mat& one, const cv::Mat& other) {
  if (one.size() != other.size()) return 255;
  return cv::norm(one, other, cv::NORM_L1) / static_cast<double>(one.total() * one.channels());
}

}  // namespace saccade
