#include "jobs/pipeline.h"

#include <sys/stat.h>

#include "base/hash.h"
#include "base/text.h"
#include "extract/catalogue.h"
#include "extract/encoder/encoder.h"
#include "jobs/cluster.h"
#include "jobs/neighbours.h"
#include "media/format.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

/// The time of the last change is one that no program can set back. Hashing would read every file again.
std::string key_of(const PictureJob& job) {
  std::error_code ignored;
  std::uint64_t hash = hash_of(job.serialise());
  for (const fs::path& path :
       fs::is_directory(job.path, ignored) ? frame_files(job.path) : std::vector<fs::path>{job.path}) {
    struct stat file {};
    stat(path.c_str(), &file);
    hash = hash_of(
        fmt::format("{} {} {}.{}", file.st_ino, file.st_size, file.st_ctim.tv_sec, file.st_ctim.tv_nsec),
        hash);
  }
  return fmt::format("{} {:x} ", job.path, hash);
}

Case frame_of(const Video& video, const Described& item, const Extractor& extractor) {
  const auto& [status, reason, evidence, pixel_hash] = item.description;
  const Frame frame{video.name, item.frame, item.seconds};
  Case one{.id = frame.id(),
           .group = video.group,
           .status = status,
           .grade = video.grade_of(frame),
           .frame = frame};
  if (status != Status::ok) one.trouble = fmt::format("{}: {}", name_of(status), reason);
  if (!evidence.empty()) one.features = extractor.combine(std::array{Photo{.description = item.description}});
  return one;
}

std::vector<Case> frames_of(const Video& video, Replies replies, const Profile& profile) {
  const Extractor& extractor = listing_of(profile.extractor).extractor;
  std::vector<Case> frames;
  for (Reply& reply : replies) {
    for (const Described& item : std::exchange(reply.items, {}))
      frames.push_back(frame_of(video, item, extractor));
  }
  blend_neighbours(frames, profile.neighbours);
  std::erase_if(frames, [&](const Case& one) {
    return !video.whole &&
           !std::ranges::binary_search(video.listed, one.frame.value().number, {}, &Video::Listed::frame);
  });
  const Reply& end = replies.back();
  const auto beyond = std::ranges::lower_bound(video.listed, end.read, {}, &Video::Listed::frame);
  if (end.fault.empty()) {
    video.check_times(frames);
    if (beyond == video.listed.end()) return frames;
    throw Error("{}, line {}: {} has no frame {}. It has {}, counted from 0.", video.table.string(),
                beyond->line, video.name, beyond->frame, counted(end.read, "frame"));
  }
  const Description lost{
      .reason = fmt::format("the video is incomplete after {}: {}", counted(end.read, "frame"), end.fault)};
  const auto lose = [&](std::uint32_t frame) {
    frames.push_back(frame_of(video, {.description = lost, .frame = frame}, extractor));
  };
  if (beyond == video.listed.end() || beyond->frame != end.read) {
    lose(end.read);
    frames.back().grade.reset();
  }
  for (auto one = beyond; one != video.listed.end(); ++one) lose(one->frame);
  return frames;
}

}  // namespace

void Pipeline::run(std::span<const PictureJob> jobs, const Deliver& deliver,
                   const std::function<void(std::uint32_t)>& tick) {
  std::vector<std::string> keys;  // taken first, so that a file which changes meanwhile is analysed again
  std::vector<PictureJob> waiting;
  const auto kept = [&](const std::string& key) { return journal_ != nullptr && journal_->has(key + "0"); };
  for (const PictureJob& job : jobs) {
    if (!kept(keys.emplace_back(journal_ != nullptr ? key_of(job) : ""))) waiting.push_back(job);
  }
  auto key = keys.begin();
  const auto resume = [&] {
    for (; key != keys.end() && kept(*key); ++key, ++resumed) {
      Replies replies;
      while (replies.empty() || !replies.back().last)
        replies.push_back(Reply::parse(journal_->get(*key + std::to_string(replies.size()))));
      deliver(std::move(replies));
    }
  };
  const auto keep_and_deliver = [&](Replies replies) {
    // The first part goes last, and so vouches for the others. A fault may pass, so such a file is tried
    // again.
    for (std::size_t part = replies.size();
         journal_ != nullptr && replies.back().fault.empty() && part-- > 0;)
      journal_->keep(*key + std::to_string(part), replies[part].serialise());
    ++key;
    deliver(std::move(replies));
    resume();
  };
  if (!waiting.empty()) require_network(profile_);
  resume();
  analysed += jobs.size();
  const std::string service = service_for(profile_);
  if (context_.cluster) return run_on_cluster(waiting, service, context_, keep_and_deliver);
  // Photographs share out the cores between them, and a video its frames.
  const int threads = profile_.source == Source::frames ? context_.threads : 1;
  run_in_order(
      waiting, [&] { return Worker(context_, service, threads); }, context_.threads / threads,
      profile_.source == Source::frames ? 2 : 64, keep_and_deliver, tick);
  context_.observer.progress("", 0, 0);
}

void Pipeline::analyse(std::span<Case> exams, const std::function<void(std::size_t)>& on_finished,
                       const std::function<void(const Photo&, const Described&)>& on_photo) {
  const auto is_described = [&](const Photo& photo) { return photo.extractor == profile_.extractor; };
  std::vector<Photo*> photos;
  std::vector<PictureJob> jobs;
  for (Case& exam : exams) {
    for (Photo& photo : exam.photos) {
      if (!is_described(photo)) jobs.push_back({photos.emplace_back(&photo)->path, wanted_});
    }
  }
  const Extractor& extractor = listing_of(profile_.extractor).extractor;
  std::size_t finished = 0;
  const auto finish_exams = [&] {
    while (finished < exams.size() && std::ranges::all_of(exams[finished].photos, is_described)) {
      extractor.summarise(exams[finished++]);
      if (on_finished) on_finished(finished);
    }
  };
  std::size_t done = 0;
  const auto show = [&](std::uint32_t /*read*/) {
    context_.observer.progress("Analysing", done, photos.size());
  };
  finish_exams();
  run(
      jobs,
      [&](Replies replies) {
        const Described result = photograph_in(std::move(replies));
        Photo& photo = *photos[done++];
        std::tie(photo.description, photo.extractor) = std::tie(result.description, profile_.extractor);
        if (photo.description.status == Status::unreadable)
          context_.observer.notice(
              {"unreadable", fmt::format("{}: unreadable: {}.",
                                         photo.path.empty() ? "(no file named)" : photo.path.string(),
                                         photo.description.reason)});
        if (on_photo) on_photo(photo, result);
        show(0);
        finish_exams();
      },
      show);
}

void Pipeline::analyse(std::span<const Video> videos, const std::function<void(std::vector<Case>)>& take) {
  std::vector<PictureJob> jobs;
  for (const Video& video : videos) {
    std::vector<std::uint32_t> listed;
    for (const Video::Listed& one : video.listed) listed.push_back(one.frame);
    jobs.push_back({video.path,
                    {.network = wanted_.network},
                    video.whole,
                    with_neighbours(listed, profile_.neighbours.size())});
  }
  auto video = videos.begin();
  run(
      jobs,
      [&](Replies replies) {
        std::vector<Case> frames = frames_of(*video, std::move(replies), profile_);
        if (const auto lost =
                std::ranges::find(frames.rbegin(), frames.rend(), Status::unreadable, &Case::status);
            lost != frames.rend())
          context_.observer.notice(
              {"unreadable",
               fmt::format("{} is incomplete. {}: {}.", video->path.string(), lost->id, lost->trouble)});
        ++video;
        take(std::move(frames));
      },
      [&](std::uint32_t read) { context_.observer.progress(video->name, read, 0); });
}

}  // namespace saccade
