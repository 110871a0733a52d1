#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>
#include <vector>

namespace saccade {

/// An ellipse with upright axes: a camera's round aperture, perhaps stretched by an export.
struct Aperture {
  cv::Point2f centre;
  cv::Size2f radii;
};

/// Where the retina is in a picture. The aperture may reach past the picture's edges.
struct Field {
  Aperture aperture;
  std::vector<cv::Point2f> outline;  ///< The convex hull of what is lit.
  bool alone = true;                 ///< False if the picture shows another field, such as the other eye.
};

/// Sees through black, grey and white surrounds, burnt-in text, notches and cropping. Nothing if no area of
/// any size is lit.
[[nodiscard]] std::optional<Field> find_field(const cv::Mat3b& picture);

/// The aperture that most of `rim` lies on, to within about a pixel. It is a circle unless an ellipse fits
/// clearly better, and nothing if neither fits.
[[nodiscard]] std::optional<Aperture> fit_aperture(const std::vector<cv::Point>& rim);

/// Whether what is `lit` in `picture` has a second core, apart from the widest or beyond a waist, that is
/// round or has a retina's colour. A core within a round `aperture` is only a part of that field, cut off by
/// a shadow.
[[nodiscard]] bool has_second_field(const cv::Mat3b& picture, const cv::Mat1b& lit,
                                    const std::optional<Aperture>& aperture);

}  // namespace saccade
