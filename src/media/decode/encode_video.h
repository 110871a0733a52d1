#pragma once

#include <functional>
#include <opencv2/core/mat.hpp>
#include <string>

namespace saccade {

/// Every build of FFmpeg writes MPEG-4. Browsers play H.264, which is taken if the build has x264.
enum class Codec { mpeg4, h264 };

/// The bytes of an MP4 file. The frames are RGB, all of one size with even sides, and are asked for in turn.
[[nodiscard]] std::string encode_mp4(int frames, double frames_a_second,
                                     const std::function<cv::Mat3b(int)>& frame_at,
                                     Codec wanted = Codec::mpeg4);

}  // namespace saccade
