#include <numeric>

#include "base/files.h"
#include "base/text.h"
#include "extract/catalogue.h"
#include "jobs/worker.h"
#include "sources/videos.h"
#include "study/grading/video_events.h"
#include "study/training/models.h"
#include "workflow/study.h"

namespace saccade {
namespace {

namespace fs = std::filesystem;

/// On either side of an event.
constexpr double kLeadSeconds = 1;
/// For frames that have no times.
constexpr double kPlainRate = 5;
/// A longer event gets the stretch round its key frame.
constexpr std::uint32_t kMostClipFrames = 15'000;

PictureJob clip_job(const StoredVideo& video, const Timeline& timeline, const VideoEvent& event) {
  const ScreenedFrame& last = timeline.frames.back();
  const double rate = last.seconds > 0 ? last.number / last.seconds : kPlainRate;
  const auto readable =
      std::find_if(timeline.frames.rbegin(), timeline.frames.rend(),
                   [](const ScreenedFrame& one) { return one.verdict->status != Status::unreadable; });
  const auto lead = static_cast<std::int64_t>(std::ceil(kLeadSeconds * rate));
  const std::int64_t peak = event.peak.number;
  const auto first = std::max<std::int64_t>({0, event.start.number - lead, peak - kMostClipFrames / 2});
  const auto end =
      std::min<std::int64_t>({readable->number, event.end.number + lead, peak + kMostClipFrames / 2});
  PictureJob job{
      .path = video.path, .wanted = {.clip_rate = rate}, .whole = false, .key_frame = event.peak.number};
  job.frames.resize(end - first + 1);
  std::iota(job.frames.begin(), job.frames.end(), first);
  if (video.frames == timeline.frames.size() && is_timed(timeline.frames)) {
    for (const std::uint32_t frame : job.frames) job.times.push_back(timeline.frames[frame].seconds);
  }
  return job;
}

class ClipWriter {
 public:
  ClipWriter(Store& store, fs::path folder, const Context& context)
      : store_(store),
        folder_(std::move(folder)),
        observer_(context.observer),
        worker_(context, service_for(listing_of(store.required_profile().extractor).profile),
                context.threads) {}

  void write_events(const StoredVideo& video, std::size_t number) {
    update_model(store_);
    const std::optional<NumberedModel> in_use = model_for_events(store_);
    const DecidedVideo decided(
        in_use ? screen_video(store_, in_use->model, video.name) : graded_frames(store_, video.name),
        store_.question(), kUsualEventGap);
    const std::string finding = store_.asked().name;
    for (const VideoEvent& event : decided.timeline.events) {
      if (event.status != Status::ok) continue;
      std::string stem = fmt::format("{}_{}_{:06}", number, plain_name(video.name), event.start.number);
      if (!finding.empty()) stem.append("_").append(plain_name(finding));
      const std::string fault = write_clip(video, clip_job(video, decided.timeline, event), stem);
      const auto time = [](const ScreenedFrame& one) {
        return std::isnan(one.seconds) ? "" : fmt::format("{:.3f}", one.seconds);
      };
      rows.push_back(
          {video.name, std::to_string(event.start.number), std::to_string(event.end.number),
           time(event.start), time(event.end), finding,
           event.start.verdict->is_physicians() && event.end.verdict->is_physicians() ? "physician" : "model",
           fault.empty() ? stem + ".mp4" : "", fault.empty() ? stem + ".jpg" : "", fault});
      if (!fault.empty())
        faults.push_back(fmt::format("{}, frame {}: {}.", video.path.string(), event.start.number, fault));
      observer_.progress("Writing clips", rows.size() - 1, 0);
    }
  }

  Cells rows{
      {"video", "start", "end", "start_time", "end_time", "finding", "by", "clip", "key_frame", "fault"}};
  std::vector<std::string> faults;

 private:
  /// Returns why it could not, if so.
  std::string write_clip(const StoredVideo& video, const PictureJob& job, const std::string& stem) {
    if (std::exchange(checked_, video.name) != video.name)
      unchanged_ = hash_of_video(video.path) == video.file_hash;
    if (!unchanged_) return "the video has moved or changed since it was added";
    const Described clip = photograph_in(worker_.run(job));
    if (!clip.pictures.contains("clip")) return clip.description.reason;
    write_file(folder_ / (stem + ".mp4"), clip.pictures.at("clip"));
    write_file(folder_ / (stem + ".jpg"), clip.pictures.at("view"));
    return "";
  }

  Store& store_;
  fs::path folder_;
  Observer& observer_;
  Worker worker_;
  std::string checked_;
  bool unchanged_ = false;
};

}  // namespace

void export_clips(Store& store, const fs::path& folder, const Context& context) {
  const std::vector<StoredVideo> videos = store.media.videos();
  if (videos.empty())
    throw Error("{}: the study has no videos, so there are no clips.", store.path().string());
  // Clips of an earlier export would pass for events that still stand.
  if (exists(folder) && !fs::is_empty(folder))
    throw Error("{}: give a folder that is new or empty.", folder.string());
  make_private_folder(folder);
  ClipWriter writer(store, folder, context);
  for (std::size_t i = 0; i < videos.size(); ++i)
    store.for_each_finding([&] { writer.write_events(videos[i], i + 1); });
  context.observer.progress("", 0, 0);
  write_file(folder / "clips.csv", csv_text(writer.rows));
  const std::string written = counted(writer.rows.size() - 1 - writer.faults.size(), "clip");
  if (!writer.faults.empty())
    throw Errors(writer.faults,
                 fmt::format("Only {} could be written. clips.csv lists every event.", written));
  context.observer.step(fmt::format("Wrote {} with their key frames to {}.", written, folder.string()));
}

}  // namespace saccade
