#include "workflow/add_videos.h"

namespace saccade {
namespace {

/// The wanted frames as the study has them, with the grades that come along now. Empty if it lacks one.
std::vector<Case> stored_frames(Store& store, const Video& video, std::optional<std::uint32_t> length) {
  if (video.whole && (!length || (!video.listed.empty() && video.listed.back().frame >= *length))) return {};
  std::vector<Case> frames;
  store.read([&] {
    for (std::uint32_t i = 0; i < (video.whole ? *length : video.listed.size()); ++i) {
      const std::uint32_t frame = video.whole ? i : video.listed[i].frame;
      std::optional<StoredCase> found = store.cases.find(Frame{video.name, frame}.id());
      if (!found || found->record.status == Status::unreadable) return frames.clear();
      frames.emplace_back(std::move(found->record)).grade = video.grade_of(frame);
    }
  });
  return frames;
}

}  // namespace

bool add_videos(Store& store, std::vector<Video> videos, Intake& intake, Pipeline& pipeline,
                Repeats& repeats) {
  std::vector<StoredVideo> known = store.media.videos();
  std::vector<Video> waiting;
  std::vector<std::pair<StoredVideo, bool>> records;  // and whether the study has read that video whole
  std::vector<bool> is_stored;
  for (Video& video : videos) {
    StoredVideo now{video.name, weakly_canonical(absolute(video.path)), hash_of_video(video.path),
                    video.group};
    const auto before = std::ranges::find(known, video.name, &StoredVideo::name);
    if (const auto twin = std::ranges::find(known, now.file_hash, &StoredVideo::file_hash);
        !now.file_hash.empty() && twin != known.end()) {
      now.group = video.group = twin->group;
      if (before == known.end()) repeats.emplace_back(twin->name, video.name);
    }
    const bool unchanged = before != known.end() && before->file_hash == now.file_hash;
    if (unchanged) now.frames = before->frames;
    is_stored.push_back(unchanged && !stored_frames(store, video, now.frames).empty());
    if (!is_stored.back()) waiting.push_back(video);
    records.emplace_back(now, before != known.end() && before->frames);
    known.push_back(std::move(now));
    intake.expect(video.group, video.grade || std::ranges::any_of(video.listed, [](const Video::Listed& one) {
                                 return one.grade.has_value();
                               }));
  }

  bool unreadable = false;
  std::size_t next = 0;
  const auto put = [&](const std::vector<Case>& frames) {
    auto& [record, was_whole] = records[next];
    const bool complete = frames.back().status != Status::unreadable;
    if (videos[next++].whole && complete) record.frames = frames.size();
    unreadable = unreadable || any_unreadable(frames);
    store.write([&, &record = record, was_whole = was_whole] {
      intake.put(frames);
      // A file that has since been lost or cut must not take the place of the one that was read.
      if (complete || !was_whole) store.media.put(record);
    });
  };
  const auto put_stored = [&] {
    while (next < videos.size() && is_stored[next]) {
      const std::vector<Case> frames = stored_frames(store, videos[next], records[next].first.frames);
      if (frames.empty()) throw Error("{}: a case was removed while it was in use.", store.path().string());
      put(frames);
    }
  };
  put_stored();
  pipeline.analyse(waiting, [&](const std::vector<Case>& frames) {
    put(frames);
    put_stored();
  });
  return unreadable;
}

}  // namespace saccade
