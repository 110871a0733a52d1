#include "imaging/analyse/study_videos.h"

#include <algorithm>

#include "core/study/models.h"
#include "core/study/videos.h"
#include "core/table/frame_table.h"
#include "imaging/endoscopy/descriptor.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

/// The wanted frames as the study has them, with the grades that come along now. Empty if it lacks one.
std::vector<Exam> recall(Study& study, const Video& video, const StoredVideo& stored) {
  if (!stored.frames && video.whole) return {};
  if (video.whole && !video.listed.empty() && video.listed.back().frame >= *stored.frames) return {};
  const std::size_t count = video.whole ? *stored.frames : video.listed.size();
  std::vector<Exam> exams;
  study.read([&] {
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t frame = video.whole ? i : video.listed[i].frame;
      std::optional<StoredCase> found = find_case(study, frame_id(video.name, frame));
      if (!found || found->record.status == Status::unreadable) return exams.clear();
      found->record.grade = video.grade_of(frame);
      exams.push_back({std::move(found->record), {}});
    }
  });
  return exams;
}

/// One for each video, to tell the intake which groups arrive graded.
std::vector<Case> stand_ins_for(std::span<const Video> videos) {
  std::vector<Case> stand_ins;
  for (const Video& video : videos) {
    const bool graded = video.grade || std::ranges::any_of(video.listed, [](const Video::Listed& one) {
                          return one.grade.has_value();
                        });
    stand_ins.push_back({.group = video.group, .grade = graded ? std::optional(Grade()) : std::nullopt});
  }
  return stand_ins;
}

/// `before` is what the study had under this name, if anything.
void add_video(Study& study, Intake& intake, const Video& video, StoredVideo now, const StoredVideo* before,
               const std::function<std::vector<Exam>(const Video&)>& analyse) {
  std::vector<Exam> exams;
  if (before != nullptr && before->file_hash == now.file_hash) {
    exams = recall(study, video, *before);
    now.frames = before->frames;
  }
  if (exams.empty()) exams = analyse(video);
  const bool complete = exams.back().record.status != Status::unreadable;
  if (video.whole && complete) now.frames = exams.size();
  study.write([&] {
    auto next = exams.begin();
    intake.put([&]() -> std::optional<StoredCase> {
      if (next == exams.end()) return std::nullopt;
      Exam& exam = *next++;
      return StoredCase{.record = std::move(exam.record), .seconds = exam.seconds};
    });
    // A file that has since been lost or cut must not take the place of the one that was read.
    if (complete || before == nullptr || !before->frames) store_video(study, now);
  });
}

}  // namespace

IntakeCounts add_videos(Study& study, std::vector<Video> videos, const std::string& grader,
                        const std::function<std::vector<Exam>(const Video&)>& analyse) {
  std::vector<StoredVideo> known = stored_videos(study);
  const std::size_t first_new = known.size();
  std::vector<std::pair<std::string, std::string>> repeats;
  for (Video& video : videos) {
    const std::string hash = hash_of_video(video.path);
    if (const auto twin = std::ranges::find(known, hash, &StoredVideo::file_hash);
        !hash.empty() && twin != known.end()) {
      video.group = twin->group;
      if (std::ranges::count(known, video.name, &StoredVideo::name) == 0)
        repeats.emplace_back(twin->name, video.name);
    }
    known.push_back({video.name, fs::weakly_canonical(fs::absolute(video.path)), hash, video.group, {}});
  }
  const std::vector<Case> stand_ins = stand_ins_for(videos);
  Intake intake(study, frame_extractor(), pointers_to(stand_ins), grader);
  for (std::size_t i = 0; i < videos.size(); ++i) {
    const StoredVideo& now = known[first_new + i];
    const StoredVideo& first = *std::ranges::find(known, now.name, &StoredVideo::name);
    add_video(study, intake, videos[i], now, &first == &now ? nullptr : &first, analyse);
  }
  update_model(study);
  IntakeCounts counts = intake.counts();
  counts.repeats = std::move(repeats);
  return counts;
}

}  // namespace saccade
