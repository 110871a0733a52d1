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
      found->record.grade = video.grade_of(found->record.frame.value());
      frames.push_back(std::move(found->record));
    }
  });
  if (!frames.empty()) video.check_times(frames);
  return frames;
}

struct Arrival {
  StoredVideo record;
  bool was_whole;  ///< The study has read a video of this name to its end.
  bool is_stored;  ///< It has all the wanted frames of this very one.
};

/// Gives the video the group of a twin, and adds it to those that are known.
Arrival recognise(Store& store, Video& video, std::vector<StoredVideo>& known, Repeats& repeats) {
  StoredVideo now{video.name, weakly_canonical(absolute(video.path)), hash_of_video(video.path), video.group};
  const auto before = std::ranges::find(known, video.name, &StoredVideo::name);
  if (const auto twin = std::ranges::find(known, now.file_hash, &StoredVideo::file_hash);
      !now.file_hash.empty() && twin != known.end()) {
    now.group = video.group = twin->group;
    if (before == known.end()) repeats.emplace_back(twin->name, video.name);
  }
  const bool unchanged = before != known.end() && before->file_hash == now.file_hash;
  const bool was_whole = before != known.end() && before->frames;
  if (unchanged) now.frames = before->frames;
  known.push_back(now);
  return {now, was_whole, unchanged && !stored_frames(store, video, now.frames).empty()};
}

}  // namespace

bool add_videos(Store& store, std::vector<Video> videos, Intake& intake, Pipeline& pipeline,
                Repeats& repeats) {
  std::vector<StoredVideo> known = store.media.videos();
  std::vector<Arrival> arrivals;
  std::vector<Video> waiting;
  for (Video& video : videos) {
    if (!arrivals.emplace_back(recognise(store, video, known, repeats)).is_stored) waiting.push_back(video);
    intake.expect(video.group, video.has_grades());
  }

  bool unreadable = false;
  std::size_t next = 0;
  const auto put = [&](const std::vector<Case>& frames) {
    if (frames.empty()) throw Error("{}: a case was removed while it was in use.", store.path().string());
    Arrival& arrival = arrivals[next];
    const bool complete = frames.back().status != Status::unreadable;
    if (videos[next++].whole && complete) arrival.record.frames = frames.size();
    unreadable = unreadable || any_unreadable(frames);
    store.write([&] {
      intake.put(frames);
      // A file that has since been lost or cut must not take the place of the one that was read.
      if (complete || !arrival.was_whole) store.media.put(arrival.record);
    });
  };
  const auto put_stored = [&] {
    while (next < videos.size() && arrivals[next].is_stored)
      put(stored_frames(store, videos[next], arrivals[next].record.frames));
  };
  put_stored();
  pipeline.analyse(waiting, [&](const std::vector<Case>& frames) {
    put(frames);
    put_stored();
  });
  return unreadable;
}

}  // namespace saccade
