#include "imaging/analyse/video_messages.h"

#include <nlohmann/json.hpp>

namespace saccade {
namespace {

using Json = nlohmann::json;

std::string cbor(const Json& value) {
  std::string bytes;
  Json::to_cbor(value, bytes);
  return bytes;
}

}  // namespace

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(VideoRequest, path, whole, frames, pictures, times, threads)

std::string serialise(const VideoRequest& request) { return cbor(request); }
VideoRequest parse_video_request(std::string_view bytes) { return Json::from_cbor(bytes); }

std::string serialise(const FrameBatch& batch) {
  Json frames = Json::array();
  for (const FrameResult& frame : batch.frames) {
    const std::string_view floats(reinterpret_cast<const char*>(frame.features.data()),
                                  frame.features.size() * sizeof(float));
    frames.push_back(
        Json::array({frame.number, frame.seconds, frame.status, frame.reason, floats, frame.picture}));
  }
  return cbor(Json::array({std::move(frames), batch.read, batch.last, batch.fault}));
}

FrameBatch parse_frame_batch(std::string_view bytes) {
  const Json message = Json::from_cbor(bytes);
  FrameBatch batch{{}, message.at(1), message.at(2), message.at(3)};
  for (const Json& frame : message.at(0)) {
    const auto& floats = frame.at(4).get_ref<const std::string&>();
    std::vector<float> features(floats.size() / sizeof(float));
    std::copy_n(floats.data(), features.size() * sizeof(float), reinterpret_cast<char*>(features.data()));
    batch.frames.push_back(
        {frame.at(0), frame.at(1), frame.at(2), frame.at(3), std::move(features), frame.at(5)});
  }
  return batch;
}

}  // namespace saccade
