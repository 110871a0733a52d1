#pragma once

#include <cstdint>
#include <span>

namespace saccade {

/// x -> gain * x + offset, with a gain and an offset for each element.
struct AffineRow {
  std::span<const float> gain;
  std::span<const float> offset;
};

/// Applies the map that lies the share `t` of the way from `first` to `second`, and truncates to 0..255.
/// All spans have one length, and results fit 32 bits.
void rescale_between(std::span<const std::uint8_t> bytes, AffineRow first, AffineRow second, float t,
                     std::span<std::uint8_t> result);

}  // namespace saccade
