#pragma once

#include "base/random.h"
#include "train/data.h"

namespace saccade {

struct CameraOptions {
  float most_turn = 180;  ///< Degrees either way.
  float least_zoom = 0.85F;
  float most_zoom = 1.3F;
  float most_shift = 0.03F;    ///< A share of the width.
  int most_side = 1024;        ///< The sensor's width in pixels; small ones are quick.
  float most_severity = 0.3F;  ///< Of the blur and haze that a gradable photograph may have.
  float most_noise = 2.5F;     ///< In grey levels.
  float clean_share = 0;       ///< Of views at full resolution with no blur, haze or noise.
  float grainy_share = 0;      ///< Of the other views: crisp and noisy, as if shrunk by dropping pixels.
  Flaw flaw = Flaw::none;      ///< If set, the shot is spoiled past grading.
};

/// A source as one camera took it.
struct View {
  Retina retina;
  cv::Matx23f to_source = cv::Matx23f::eye();  ///< From this view's working pixels to the source's.

  /// A map of the source, brought into this view at `side` pixels wide.
  [[nodiscard]] cv::Mat1f transfer(const cv::Mat1f& map, int side) const;
};

/// The source as another camera would have taken it: turned, mirrored and zoomed; in other colours; with
/// dust, reflections, blur, haze and noise; at another resolution, sharpened and saved as JPEG. It is then
/// normalised like any photograph. Nothing if no field of view is left.
[[nodiscard]] std::optional<View> through_other_camera(const DataSet& source, const CameraOptions& options,
                                                       Random& random);

}  // namespace saccade
