#pragma once

#include <array>
#include <filesystem>
#include <opencv2/core.hpp>
#include <string>

#include "base/error.h"
#include "extract/pixels/network.h"

namespace saccade {

/// A network that takes one RGB picture. Its features are its outputs in their order: a vector as it is, and
/// of a map each channel's highest value. Whatever is wrong with it is a NetworkFault that names it.
class EmbeddingNetwork {
 public:
  /// With no file, it is MobileNet.
  explicit EmbeddingNetwork(const std::filesystem::path& file);

  [[nodiscard]] cv::Size size() const { return size_; }
  /// `picture` is of that size.
  [[nodiscard]] std::vector<Tensor> look(const cv::Mat3b& picture);
  /// Tries it on a few plain pictures, and returns its number of features.
  [[nodiscard]] std::size_t probe();

  /// `hidden` is left out of each map, and is in shares of its width and height.
  [[nodiscard]] static std::vector<float> features_of(const std::vector<Tensor>& outputs,
                                                      cv::Rect2f hidden = {});

 private:
  [[noreturn]] void refuse(std::string_view cause) const;
  [[nodiscard]] Network open(const std::filesystem::path& file) const;
  [[nodiscard]] cv::Size checked_size() const;
  [[nodiscard]] cv::Vec3f per_channel(const char* key, float otherwise) const;

  std::string name_;
  Network network_;
  cv::Size size_;
  cv::Vec3f mean_;
  cv::Vec3f deviation_;
};

}  // namespace saccade
