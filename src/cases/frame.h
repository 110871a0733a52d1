#pragma once

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <cstdint>
#include <string>

namespace saccade {

/// Of one video: 22 hours at 25 frames a second.
constexpr std::uint32_t kMostFrames = 2'000'000;

struct Frame {
  std::string video;
  std::uint32_t number = 0;  ///< From 0.
  double seconds = NAN;      ///< If the video says.

  /// "v01.mp4#17".
  [[nodiscard]] std::string id() const { return fmt::format("{}#{}", video, number); }

  /// For ids that come from a file. One of another form is frame 0 of a video of its own.
  static Frame parse(std::string_view id) {
    const std::size_t mark = id.rfind('#');
    std::uint32_t number = 0;
    if (mark == std::string_view::npos) return {std::string(id)};
    const auto [end, fault] = std::from_chars(id.begin() + mark + 1, id.end(), number);
    return fault != std::errc{} || end != id.end() ? Frame{std::string(id)}
                                                   : Frame{std::string(id.substr(0, mark)), number};
  }
};

}  // namespace saccade
