#pragma once

#include <span>

#include "extract/retina/detectors/candidates.h"

namespace saccade {

/// The half-size flat picture with dust painted out. The whole-eye network takes any dark dot for a
/// microaneurysm, but blood lets red light through, and dust does not.
[[nodiscard]] cv::Mat3b without_specks(const Flat& flat, std::span<const Lesion> lesions);

}  // namespace saccade
