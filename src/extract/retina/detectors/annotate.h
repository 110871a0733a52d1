#pragma once

#include <string>

#include "extract/retina/detectors/detectors.h"

namespace saccade {

/// The normalised photograph with each lesion outlined in the colour of its type, the likeliest of each type
/// named, and a dotted ring round possible ones. White marks show the disc and the fovea. All outside the
/// field is black, which removes any name burnt in there.
[[nodiscard]] cv::Mat3b annotated(const Examination& found);

/// That picture beside the vessel map, over a key and a caption.
[[nodiscard]] cv::Mat3b inspection_sheet(const Examination& found, const std::string& caption);

}  // namespace saccade
