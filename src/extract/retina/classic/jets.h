#pragma once

#include <span>

#include "extract/retina/detectors/flat.h"

namespace saccade {

/// Gaussian derivatives of the green contrast up to second order, at four scales (sigma about 1.2, 2.4, 5
/// and 10 working pixels). They are given in the form that does not change when the picture turns: the
/// value, the gradient's length and the Hessian's two eigenvalues, each with its tails drawn in.
class Jets {
 public:
  static constexpr std::size_t kWidth = std::size_t{4} * Flat::kScales;

  explicit Jets(const Flat& flat);

  /// Fills the first kWidth places of `row`.
  void read(cv::Point2f at, std::span<float> row) const;

 private:
  std::array<cv::Mat4f, Flat::kScales> scales_;
};

}  // namespace saccade
