#include "app/worker/clip.h"

#include <opencv2/imgproc.hpp>

#include "media/decode/encode.h"
#include "media/decode/encode_video.h"
#include "media/decode/video.h"

namespace saccade {

void answer_clip(const PictureJob& job, int threads, const Channel& channel) {
  const auto open = [&] {
    std::unique_ptr<FrameSource> opened = open_video(job.path, threads);
    opened->most_side = 4096;
    return opened;
  };
  const auto alive = [&] { channel.send(Reply{.last = false}.serialise()); };
  try {
    std::unique_ptr<FrameSource> source = open();
    const bool sought = !job.times.empty() && source->seek(job.times.front());
    if (!sought) source = open();
    for (std::uint32_t number = 0; !sought && number < job.frames.front(); ++number) {
      source->next(false);
      alive();
    }
    Described clip;
    cv::Size size;
    const auto frame_at = [&](int i) {
      const std::optional<VideoFrame> frame = sought ? source->seek(job.times[i]) : source->next(true);
      if (!frame || frame->pixels.empty()) throw Error("frame {} cannot be read", job.frames[i]);
      if (job.frames[i] == job.key_frame) clip.pictures["view"] = encode_jpeg(frame->pixels, 95);
      if (i == 0) size = (frame->pixels.size() + cv::Size(1, 1)) / 2 * 2;
      cv::Mat3b even;
      cv::resize(frame->pixels, even, size);
      alive();
      return even;
    };
    const std::string mp4 =
        encode_mp4(static_cast<int>(job.frames.size()), job.wanted.clip_rate, frame_at, Codec::h264);
    clip.pictures["clip"] = mp4;
    channel.send(Reply{{clip}}.serialise());
  } catch (const NeedsOneThread&) {
    answer_clip(job, 1, channel);
  } catch (const std::exception& fault) {
    channel.send(Reply{.fault = fault.what()}.serialise());
  }
}

}  // namespace saccade
