#pragma once

#include <functional>
#include <span>
#include <vector>

#include "cases/events.h"

namespace saccade {

/// The places of up to `count` of a video's frames that are the most suspect and unlike each other, the most
/// suspect first. Each is the peak of its moment, and none looks nearly the same as one before it.
[[nodiscard]] std::vector<std::size_t> shortlist_of(
    std::span<const ScreenedFrame> frames, std::size_t count,
    const std::function<std::vector<float>(std::size_t)>& features_at);

}  // namespace saccade
