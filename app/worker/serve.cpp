#include "app/worker/serve.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>
#include <opencv2/imgproc.hpp>

#include "app/worker/clip.h"
#include "app/worker/record.h"
#include "base/hash.h"
#include "extract/catalogue.h"
#include "extract/pixels/picture.h"
#include "jobs/messages.h"
#include "media/decode/encode.h"
#include "media/decode/photograph.h"
#include "media/decode/video.h"
#include "media/tags.h"

namespace saccade {
namespace {

using Describers = tbb::enumerable_thread_specific<std::unique_ptr<Describer>>;

cv::Mat3b thumbnail(const cv::Mat3b& pixels) {
  const double scale = std::min(1.0, 512.0 / std::max(pixels.cols, pixels.rows));
  cv::Mat3b small;
  cv::resize(pixels, small, {cvCeil(pixels.cols * scale), cvCeil(pixels.rows * scale)}, 0, 0, cv::INTER_AREA);
  return small;
}

Described describe(const Photograph& photograph, const Wanted& wanted, Describer& describer) {
  const cv::Mat3b pixels = photograph.pixels.isContinuous() ? photograph.pixels : photograph.pixels.clone();
  Described result = describer.describe(picture_of(pixels, photograph.own_size), wanted);
  if (wanted.report_picture && !result.pictures.contains("report"))
    result.pictures["report"] = encode_jpeg(thumbnail(pixels), kReportQuality);
  if (wanted.sheet && !result.pictures.contains("sheet"))
    result.pictures["sheet"] = encode_png(thumbnail(pixels));
  return result;
}

Reply answer_photograph(const PictureJob& job, Describers& describers) {
  try {
    if (job.wanted.view_side > 0) {
      const auto [pixels, own_size] = read_photograph(job.path, {job.wanted.view_side});
      // A grader looks for lesions of a pixel or two, in green alone.
      return {
          {Described{{Status::ok}, {}, {{"view", encode_jpeg(pixels, 95, Chroma::full)}}, own_size.width}}};
    }
    const Photograph photograph = read_photograph(job.path, {describers.local()->least_side(job.wanted)});
    Reply reply{{describe(photograph, job.wanted, *describers.local())}};
    if (Description& found = reply.items[0].description; found.status == Status::ungradable &&
                                                         describers.local()->profile->encoder.empty() &&
                                                         read_tags(job.path).wide_field)
      found.reason = "ultra-wide-field is not supported";
    reply.items[0].description.pixel_hash =
        hash_of({photograph.pixels.ptr<char>(), photograph.pixels.total() * 3});
    return reply;
  } catch (const NetworkFault&) {
    throw;
  } catch (const Error& fault) {
    return {.fault = fault.what()};
  } catch (const std::exception& fault) {
    return {.fault = fmt::format("the picture could not be processed ({})", fault.what())};
  }
}

Described answer_frame(std::uint32_t number, const VideoFrame& frame, const Wanted& wanted,
                       Describers& describers) {
  Described result;
  if (!frame.pixels.empty() && wanted.view_side > 0) result.pictures["view"] = encode_jpeg(frame.pixels, 85);
  if (!frame.pixels.empty() && wanted.view_side == 0)
    result = describe({frame.pixels, frame.pixels.size()}, wanted, *describers.local());
  if (!frame.fault.empty())
    std::tie(result.description.status, result.description.reason) =
        std::pair(Status::unreadable, frame.fault);
  std::tie(result.frame, result.seconds) = std::pair(number, frame.seconds);
  return result;
}

/// A few frames on their way through the threads.
struct Parcel {
  Reply reply;
  std::vector<std::pair<std::uint32_t, VideoFrame>> frames;
};

class ParcelReader {
 public:
  ParcelReader(const PictureJob& job, int threads) : job_(job), threads_(threads) {}

  Parcel next(tbb::flow_control& control) {
    constexpr std::uint32_t kFramesInParcel = 8;
    Parcel parcel;
    if (done_) control.stop();
    try {
      for (std::uint32_t i = 0; i < kFramesInParcel && !done_; ++i) read_into(parcel);
    } catch (const NeedsOneThread&) {
      source_.reset();
      threads_ = 1;
      to_repeat_ = read_;
    } catch (const std::exception& fault) {
      parcel.reply.fault = fault.what();
      done_ = true;
    }
    std::tie(parcel.reply.read, parcel.reply.last) = std::pair(read_, done_);
    return parcel;
  }

 private:
  void read_into(Parcel& parcel) {
    if (!source_) source_ = open_video(job_.path, threads_);
    if (to_repeat_ > 0) {  // a few in each parcel, so that the worker is not taken for hung
      --to_repeat_;
      source_->next(false);
      return;
    }
    const bool wanted = job_.whole || std::ranges::binary_search(job_.frames, read_);
    std::optional<VideoFrame> frame = source_->next(wanted);
    if (!frame && read_ == 0) throw Error("the video has no frames");
    if (frame && read_ == kMostFrames) throw Error("a video may have {} frames at most", kMostFrames);
    done_ = !frame || ((job_.wanted.view_side > 0 || job_.wanted.occlusions) && read_ >= job_.frames.back());
    if (frame && wanted) parcel.frames.emplace_back(read_, std::move(*frame));
    if (frame) ++read_;
  }

  const PictureJob& job_;
  int threads_;
  std::unique_ptr<FrameSource> source_;
  std::uint32_t read_ = 0;
  std::uint32_t to_repeat_ = 0;  ///< Frames that were sent before the video was opened again.
  bool done_ = false;
};

/// The video that was last sought in. A player asks for the next few frames, which then need no seek.
struct OpenVideo {
  std::pair<std::string, std::filesystem::file_time_type> file;
  std::unique_ptr<FrameSource> source;
};

/// Returns false if some frame can only be found by counting.
bool answer_by_seeking(const PictureJob& job, int threads, Describers& describers, const Channel& channel) {
  static OpenVideo last;
  try {
    std::error_code ignored;
    const std::pair file(job.path, std::filesystem::last_write_time(job.path, ignored));
    std::unique_ptr<FrameSource> source = std::move(last.source);
    if (!source || last.file != file) source = open_video(job.path, threads);
    for (std::size_t i = 0; i < job.times.size(); ++i) {
      const std::optional<VideoFrame> frame = source->seek(job.times[i]);
      if (!frame) return false;
      channel.send(
          Reply{{answer_frame(job.frames[i], *frame, job.wanted, describers)}, 0, i + 1 == job.times.size()}
              .serialise());
    }
    last = {file, std::move(source)};
    return true;
  } catch (const NetworkFault&) {
    throw;
  } catch (const Error&) {
    return false;
  }
}

void answer_video(const PictureJob& job, int threads, Describers& describers, const Channel& channel) {
  if (!job.times.empty() && answer_by_seeking(job, threads, describers, channel)) return;
  ParcelReader reader(job, threads);
  const auto read = [&](tbb::flow_control& control) { return reader.next(control); };
  const auto work = [&](Parcel parcel) {
    for (const auto& [number, frame] : parcel.frames)
      parcel.reply.items.push_back(answer_frame(number, frame, job.wanted, describers));
    return parcel.reply.serialise();
  };
  const auto send = [&](const std::string& bytes) { channel.send(bytes); };
  using enum tbb::filter_mode;
  tbb::task_arena arena(std::min(threads, tbb::info::default_concurrency()));
  arena.execute([&] {
    tbb::parallel_pipeline(2 * arena.max_concurrency(),
                           tbb::make_filter<void, Parcel>(serial_in_order, read) &
                               tbb::make_filter<Parcel, std::string>(parallel, work) &
                               tbb::make_filter<std::string, void>(serial_in_order, send));
  });
}

}  // namespace

void serve_jobs(const std::string& service, int threads, const Channel& channel) {
  const Listing listing = listing_of(extractor_served(service));
  Describers describers([&] {
    std::unique_ptr<Describer> describer = listed_describers()[listing.place]();
    describer->profile = &listing.profile;
    return describer;
  });
  describers.local();  // a fault in loading it must not be blamed on a file
  channel.send("");
  while (const auto bytes = channel.receive()) {
    const PictureJob job = PictureJob::parse(*bytes);
    try {
      if (!job.wanted.record.empty()) {
        channel.send(answer_record(job, [&](const PictureJob& shot) {
                       return answer_photograph(shot, describers);
                     }).serialise());
      } else if (listing.profile.source != Source::frames) {
        channel.send(answer_photograph(job, describers).serialise());
      } else {
        job.wanted.clip_rate > 0 ? answer_clip(job, threads, channel)
                                 : answer_video(job, threads, describers, channel);
      }
    } catch (const NetworkFault& fault) {
      channel.send(Reply{.fault = fault.what(), .fatal = true}.serialise());
    }
  }
}

}  // namespace saccade
