#pragma once

#include <functional>
#include <opencv2/core/mat.hpp>
#include <string>

namespace saccade {

/// The bytes of an MP4 file. The frames are RGB, all of one size with even sides.
[[nodiscard]] std::string encode_mp4(int frames, int frames_a_second,
                                     const std::function<cv::Mat3b(int)>& frame_at);

}  // namespace saccade
