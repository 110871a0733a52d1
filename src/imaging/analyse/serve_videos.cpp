#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>
#include <unistd.h>

#include <algorithm>

#include "core/table/frame_table.h"
#include "imaging/analyse/video_messages.h"
#include "imaging/analyse/worker_process.h"
#include "imaging/decode/encode.h"
#include "imaging/decode/video.h"
#include "imaging/endoscopy/descriptor.h"

namespace saccade {
namespace {

constexpr int kPictureQuality = 85;

/// A few frames on their way through the pipeline.
struct Parcel {
  FrameBatch batch;
  std::vector<VideoFrame> frames;
};

class Reader {
 public:
  explicit Reader(const VideoRequest& request) : request_(request) {}

  Parcel next_parcel() {
    constexpr std::uint32_t kFramesInParcel = 8;
    Parcel parcel;
    try {
      if (!source_) source_ = open_video(request_.path, request_.threads);
      for (std::uint32_t i = 0; i < kFramesInParcel && !done; ++i) read_into(parcel);
    } catch (const std::exception& fault) {
      parcel.batch.fault = fault.what();
      done = true;
    }
    parcel.batch.read = read_;
    parcel.batch.last = done;
    return parcel;
  }

  bool done = false;

 private:
  void read_into(Parcel& parcel) {
    const bool wanted = request_.whole || std::ranges::binary_search(request_.frames, read_);
    std::optional<VideoFrame> frame = source_->next(wanted);
    if (!frame && read_ == 0) throw Error("the video has no frames");
    if (frame && read_ == kMostFrames) throw Error("a video may have {} frames at most", kMostFrames);
    done = !frame || (request_.pictures && read_ >= request_.frames.back());
    if (!frame) return;
    if (wanted) {
      parcel.batch.frames.push_back({read_, frame->seconds});
      parcel.frames.push_back(std::move(*frame));
    }
    ++read_;
  }

  const VideoRequest& request_;
  std::unique_ptr<FrameSource> source_;
  std::uint32_t read_ = 0;
};

void describe(const VideoFrame& frame, FrameResult& result) {
  if (!frame.pixels.empty()) {
    FrameDescription description = describe_frame(frame.pixels);
    result.features = std::move(description.features);
    result.reason = std::move(description.flaw);
    result.status = result.reason.empty() ? Status::ok : Status::ungradable;
  }
  if (!frame.fault.empty())
    std::tie(result.status, result.reason) = std::pair(Status::unreadable, frame.fault);
}

/// Returns false if some picture can only be found by counting frames.
bool serve_by_seeking(const VideoRequest& request, const Channel& channel) {
  try {
    const std::unique_ptr<FrameSource> source = open_video(request.path, request.threads);
    for (std::size_t i = 0; i < request.times.size(); ++i) {
      const std::optional<VideoFrame> frame = source->seek(request.times[i]);
      if (!frame) return false;
      channel.send_bytes(serialise(
          FrameBatch{{{.number = request.frames[i], .picture = encode_jpeg(frame->pixels, kPictureQuality)}},
                     0,
                     i + 1 == request.times.size()}));
    }
    return true;
  } catch (const Error&) {
    return false;
  }
}

void serve(const VideoRequest& request, const Channel& channel) {
  if (!request.times.empty() && serve_by_seeking(request, channel)) return;
  Reader reader(request);
  const auto read = [&](tbb::flow_control& control) {
    if (!reader.done) return reader.next_parcel();
    control.stop();
    return Parcel();
  };
  const auto work = [&](Parcel parcel) {
    for (std::size_t i = 0; i < parcel.frames.size(); ++i) {
      const VideoFrame& frame = parcel.frames[i];
      if (!request.pictures) describe(frame, parcel.batch.frames[i]);
      if (request.pictures && !frame.pixels.empty())
        parcel.batch.frames[i].picture = encode_jpeg(frame.pixels, kPictureQuality);
    }
    return serialise(parcel.batch);
  };
  const int threads = std::min(request.threads, tbb::info::default_concurrency());
  tbb::task_arena(threads).execute([&] {
    tbb::parallel_pipeline(2 * threads,
                           tbb::make_filter<void, Parcel>(tbb::filter_mode::serial_in_order, read) &
                               tbb::make_filter<Parcel, std::string>(tbb::filter_mode::parallel, work) &
                               tbb::make_filter<std::string, void>(
                                   tbb::filter_mode::serial_in_order,
                                   [&](const std::string& bytes) { channel.send_bytes(bytes); }));
  });
}

}  // namespace

void serve_videos() {
  become_worker();
  const Channel channel(STDIN_FILENO);
  channel.send_bytes("");
  while (const auto request = channel.receive_bytes(Channel::Clock::time_point::max()))
    serve(parse_video_request(*request), channel);
}

}  // namespace saccade
