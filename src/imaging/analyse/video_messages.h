#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/table/case.h"

// What the program and its video worker say to each other.
namespace saccade {

struct VideoRequest {
  std::string path;
  bool whole = true;
  std::vector<std::uint32_t> frames;  ///< Unless whole: those that are wanted, in rising order.
  bool pictures = false;              ///< JPEG files instead of features.
  std::vector<double> times;  ///< For pictures: those frames' times, if times tell this video's frames apart.
  int threads = 1;
};

struct FrameResult {
  std::uint32_t number = 0;
  double seconds = 0;
  Status status = Status::ok;
  std::string reason;
  std::vector<float> features;
  std::string picture;
};

struct FrameBatch {
  std::vector<FrameResult> frames;
  std::uint32_t read = 0;  ///< How many frames have been read so far, wanted or not.
  bool last = false;
  std::string fault;  ///< In the last: why the video ended early.
};

[[nodiscard]] std::string serialise(const VideoRequest& request);
[[nodiscard]] std::string serialise(const FrameBatch& batch);
[[nodiscard]] VideoRequest parse_video_request(std::string_view bytes);
[[nodiscard]] FrameBatch parse_frame_batch(std::string_view bytes);

/// Answers requests on standard input, a socket, until that closes.
void serve_videos();

}  // namespace saccade
