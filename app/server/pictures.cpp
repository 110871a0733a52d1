#include "app/server/pictures.h"

#include "base/hash.h"
#include "sources/videos.h"

namespace saccade {
namespace {

constexpr std::chrono::seconds kPatience(90);

Refusal moved() {
  return {404, R"(The file has moved or changed since it was added. Run "saccade add" on it again.)"};
}

std::span<const StoredFrame> neighbourhood(std::span<const StoredFrame> frames, const StoredCase& one) {
  const auto found =
      std::ranges::lower_bound(frames, one.record.frame.value().number, {}, &StoredFrame::number);
  if (found == frames.end() || found->case_number != one.number) return {};
  constexpr auto kReach = static_cast<std::ptrdiff_t>(Frames::kNeighbours);
  return {found - std::min(kReach, found - frames.begin()),
          found + std::min(kReach + 1, frames.end() - found)};
}

}  // namespace

Photographs::Photographs(const Context& context, const std::string& service) {
  for (int eye = 0; eye < 2; ++eye) workers_.emplace_back(kPatience, context, service);
}

Described Photographs::read(const Photo& photo, const Wanted& wanted) {
  // What is at the path of a file that was unreadable may be anything by now.
  if (photo.description.status == Status::unreadable)
    throw Refusal(404, "This file could not be read when it was added.");
  if (photo.file_hash.empty() || hash_of_file(photo.path) != photo.file_hash) throw moved();
  Described result = photograph_in(workers_[turn_++ % workers_.size()].with([&](Worker& worker) {
    return worker.run({photo.path, wanted});
  }));
  if (result.description.status == Status::unreadable)
    throw Refusal(404, "It cannot be shown: " + result.description.reason + ".");
  return result;
}

Frames::Frames(InTurn<Store>& study, Worker worker)
    : study_(study), videos_(kPatience), cache_(kPatience, FrameCache{std::move(worker)}) {}

std::shared_ptr<const Frames::IndexedVideo> Frames::video_of(const StoredCase& one) {
  return one.record.frame ? video_with(one.record.frame->video, one.record.frame->number) : nullptr;
}

std::shared_ptr<const Frames::IndexedVideo> Frames::video_with(const std::string& name, std::uint32_t frame) {
  return videos_.with([&](auto& known) {
    std::shared_ptr<const IndexedVideo>& indexed = known[name];
    if (indexed && std::ranges::binary_search(indexed->frames, frame, {}, &StoredFrame::number) &&
        exists(indexed->video.path))
      return indexed;
    study_.with([&](Store& store) {
      const std::vector<StoredVideo> videos = store.media.videos();
      const auto video = std::ranges::find(videos, name, &StoredVideo::name);
      if (video == videos.end()) return indexed.reset();
      const std::vector<StoredFrame> frames = store.media.frames(name);
      indexed = std::make_shared<const IndexedVideo>(
          IndexedVideo{*video, frames, video->frames && is_timed(frames)});
    });
    return indexed;
  });
}

std::vector<StoredFrame> Frames::around(const StoredCase& one) {
  const std::shared_ptr<const IndexedVideo> indexed = video_of(one);
  if (!indexed) return {};
  const std::span<const StoredFrame> near = neighbourhood(indexed->frames, one);
  return {near.begin(), near.end()};
}

Replies Frames::read(FrameCache& cache, const IndexedVideo& indexed, std::span<const StoredFrame> frames,
                     const Wanted& wanted) {
  const StoredVideo& video = indexed.video;
  std::error_code missing;
  const auto written = last_write_time(video.path, missing);
  auto& checked = cache.checked[video.file_hash + video.path.string()];
  if (missing || (checked != written && hash_of_video(video.path) != video.file_hash)) throw moved();
  checked = written;
  PictureJob job = PictureJob::for_views(video.path, frames, indexed.timed);
  job.wanted = wanted;
  return cache.worker.run(job);
}

std::vector<std::string> Frames::jpegs(const std::string& video, std::uint32_t first, std::size_t count) {
  const std::shared_ptr<const IndexedVideo> indexed = video_with(video, first);
  if (!indexed) throw Refusal(404, "The study has only this video's features.");
  std::span frames(std::ranges::lower_bound(indexed->frames, first, {}, &StoredFrame::number),
                   indexed->frames.end());
  if (frames.empty()) throw Refusal(404, "The video has no such frame.");
  frames = frames.first(std::min(count, frames.size()));
  auto views = cache_.with([&](FrameCache& cache) { return views_in(read(cache, *indexed, frames)); });
  std::vector<std::string> found;
  for (const StoredFrame& frame : frames) found.push_back(std::move(views[frame.number]));
  return found;
}

Described Frames::describe(const StoredCase& one, const Wanted& wanted) {
  const std::shared_ptr<const IndexedVideo> indexed = video_of(one);
  if (!indexed) return {};
  const Frame& frame = one.record.frame.value();
  const std::array frames{StoredFrame{one.number, frame.number, frame.seconds}};
  for (Reply& reply : cache_.with([&](FrameCache& cache) { return read(cache, *indexed, frames, wanted); })) {
    if (!reply.items.empty()) return std::move(reply.items.front());
  }
  return {};
}

std::string Frames::jpeg(const StoredCase& one) {
  constexpr std::size_t kRemembered = 400;
  const std::shared_ptr<const IndexedVideo> indexed = video_of(one);
  if (!indexed || neighbourhood(indexed->frames, one).empty())
    throw Refusal(404, "The study has only this frame's features.");
  return cache_.with([&](FrameCache& cache) {
    auto& recent = cache.recent;
    const auto remembered = [&] {
      return std::ranges::find_if(recent, [&](const auto& kept) { return kept.first == one.number; });
    };
    if (remembered() != recent.end()) return remembered()->second;

    // Its neighbours will be asked for next, and cost little more.
    const std::span<const StoredFrame> near = neighbourhood(indexed->frames, one);
    for (auto& [frame, jpeg] : views_in(read(cache, *indexed, near))) {
      recent.emplace_front(std::ranges::find(near, frame, &StoredFrame::number)->case_number,
                           std::move(jpeg));
      if (recent.size() > kRemembered) recent.pop_back();
    }
    if (remembered() == recent.end()) throw Refusal(404, "This frame cannot be read.");
    return remembered()->second;
  });
}

}  // namespace saccade
