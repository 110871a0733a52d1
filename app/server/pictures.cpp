#include "app/server/pictures.h"

#include "core/hash.h"
#include "core/table/frame_table.h"

namespace saccade {
namespace {

constexpr std::chrono::seconds kPatience(90);

Refusal moved() {
  return {404, R"(The file has moved or changed since it was added. Run "saccade add" on it again.)"};
}

std::span<const StoredFrame> neighbourhood(std::span<const StoredFrame> frames, const StoredCase& one) {
  const auto found =
      std::ranges::lower_bound(frames, split_frame_id(one.record.id).frame, {}, &StoredFrame::frame);
  if (found == frames.end() || found->case_number != one.number) return {};
  constexpr auto kReach = static_cast<std::ptrdiff_t>(Frames::kNeighbours);
  return {found - std::min(kReach, found - frames.begin()),
          found + std::min(kReach + 1, frames.end() - found)};
}

}  // namespace

Photographs::Photographs(const WorkerOptions& options) {
  for (int eye = 0; eye < 2; ++eye) workers_.emplace_back(kPatience, options);
}

PhotoResult Photographs::read(const StoredPhoto& photo, const Wanted& wanted) {
  if (photo.pixel_hash != 0 && hash_of_file(photo.path) != photo.file_hash) throw moved();
  // What is at the path of a file that was unreadable may be anything by now.
  if (photo.pixel_hash == 0) throw Refusal(404, "This file could not be read when it was added.");
  PhotoResult result = workers_[turn_++ % workers_.size()].with([&](Worker& worker) {
    return worker.analyse({photo.path, wanted});
  });
  if (result.summary.status == Status::unreadable)
    throw Refusal(404, "It cannot be shown: " + result.summary.reason + ".");
  return result;
}

Frames::Frames(InTurn<Study>& study, VideoWorker worker)
    : study_(study), reels_(kPatience), projector_(kPatience, Projector{std::move(worker), {}, {}}) {}

std::shared_ptr<const Frames::Reel> Frames::reel_of(const StoredCase& one) {
  const std::string name(split_frame_id(one.record.id).video);
  return reels_.with([&](auto& reels) {
    std::shared_ptr<const Reel>& reel = reels[name];
    if (reel && !neighbourhood(reel->frames, one).empty() && exists(reel->video.path)) return reel;
    study_.with([&](Study& study) {
      const std::vector<StoredVideo> videos = stored_videos(study);
      const auto video = std::ranges::find(videos, name, &StoredVideo::name);
      if (video == videos.end()) return reel.reset();
      std::vector<StoredFrame> frames = stored_frames(study, name);
      const auto out_of_order = [](double before, double after) { return !(before < after); };
      const bool timed = video->frames && std::ranges::adjacent_find(frames, out_of_order,
                                                                     &StoredFrame::seconds) == frames.end();
      reel = std::make_shared<const Reel>(Reel{*video, std::move(frames), timed});
    });
    return reel;
  });
}

std::vector<StoredFrame> Frames::around(const StoredCase& one) {
  const std::shared_ptr<const Reel> reel = reel_of(one);
  if (!reel) return {};
  const std::span<const StoredFrame> near = neighbourhood(reel->frames, one);
  return {near.begin(), near.end()};
}

std::string Frames::jpeg(const StoredCase& one) {
  constexpr std::size_t kRemembered = 400;
  const std::shared_ptr<const Reel> reel = reel_of(one);
  if (!reel) throw Refusal(404, "The study has only this frame's features.");
  return projector_.with([&](Projector& projector) {
    auto& recent = projector.recent;
    const auto remembered = [&] {
      return std::ranges::find_if(recent, [&](const auto& kept) { return kept.first == one.number; });
    };
    if (remembered() != recent.end()) return remembered()->second;

    std::error_code missing;
    const auto written = last_write_time(reel->video.path, missing);
    auto& checked = projector.checked[reel->video.file_hash + reel->video.path.string()];
    if (missing || (checked != written && hash_of_video(reel->video.path) != reel->video.file_hash))
      throw moved();
    checked = written;

    // Its neighbours will be asked for next, and cost little more.
    const std::span<const StoredFrame> near = neighbourhood(reel->frames, one);
    std::vector<std::uint32_t> frames;
    std::vector<double> times;
    for (const StoredFrame& frame : near) {
      frames.push_back(frame.frame);
      if (reel->timed) times.push_back(frame.seconds);
    }
    for (auto& [frame, jpeg] : projector.worker.pictures(reel->video.path, frames, times)) {
      recent.emplace_front(std::ranges::find(near, frame, &StoredFrame::frame)->case_number, std::move(jpeg));
      if (recent.size() > kRemembered) recent.pop_back();
    }
    if (remembered() == recent.end()) throw Refusal(404, "This frame cannot be read.");
    return remembered()->second;
  });
}

}  // namespace saccade
