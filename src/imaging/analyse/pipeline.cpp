#include "imaging/analyse/pipeline.h"

#include <algorithm>
#include <unordered_map>

#include "core/table/partition.h"
#include "imaging/analyse/recall.h"

namespace saccade {

void summarise(Exam& exam, DetectorSet detectors) {
  Case& record = exam.record;
  std::vector<PhotoEvidence> evidence;
  for (const Photo& photo : exam.photos) {
    record.status = std::max(record.status, photo.summary.status);
    if (photo.summary.evidence) evidence.push_back(*photo.summary.evidence);
  }
  if (!evidence.empty()) record.features = exam_features(detectors, evidence);

  for (const Status status : {Status::unreadable, Status::ungradable}) {
    for (const Photo& photo : exam.photos) {
      if (photo.summary.status != status) continue;
      const std::string eye = photo.eye == Eye::unknown ? "" : fmt::format(" ({} eye)", name_of(photo.eye));
      const std::string part = fmt::format("{}{}: {}", name_of(status), eye, photo.summary.reason);
      if (record.trouble.find(part) != std::string::npos) continue;
      record.trouble.append(record.trouble.empty() ? "" : "; ").append(part);
    }
  }
}

void analyse_exams(std::span<Exam> exams, const PipelineOptions& options, const PhotoObserver& observe,
                   const std::function<void(std::size_t)>& on_finished) {
  std::vector<Photo*> photos;
  std::vector<PhotoRequest> requests;
  for (Exam& exam : exams) {
    for (Photo& photo : exam.photos) {
      if (photo.analysed) continue;
      photos.push_back(&photo);
      requests.push_back({photo.path, options.wanted});
    }
  }
  std::size_t finished = 0;
  const auto finish_exams = [&] {
    while (finished < exams.size() && std::ranges::all_of(exams[finished].photos, &Photo::analysed)) {
      summarise(exams[finished++], options.detectors);
      if (on_finished) on_finished(finished);
    }
  };
  finish_exams();
  analyse_or_recall(requests, options, [&](std::size_t number, const PhotoResult& result) {
    photos[number]->summary = result.summary;
    photos[number]->analysed = true;
    observe(number, *photos[number], result);
    finish_exams();
  });
}

std::vector<std::pair<std::string, std::string>> group_repeated_pictures(std::span<Exam> exams) {
  if (std::ranges::all_of(exams, [](const Exam& exam) { return exam.photos.empty(); })) return {};
  Partition groups(exams.size());
  std::unordered_map<std::string, std::size_t> first_of_group;
  std::unordered_map<std::uint64_t, std::size_t> first_with_picture;
  std::vector<std::pair<std::string, std::string>> repeats;
  for (std::size_t i = 0; i < exams.size(); ++i) {
    groups.join(i, first_of_group.try_emplace(exams[i].record.group, i).first->second);
    for (const Photo& photo : exams[i].photos) {
      if (!photo.summary.evidence) continue;  // blank frames are all alike
      const std::size_t first = first_with_picture.try_emplace(photo.summary.content, i).first->second;
      if (first == i) continue;
      groups.join(first, i);
      const std::pair repeat(exams[first].record.id, exams[i].record.id);
      if (repeats.empty() || repeats.back() != repeat) repeats.push_back(repeat);
    }
  }
  for (std::size_t i = 0; i < exams.size(); ++i)
    exams[i].record.group = exams[groups.first_of(i)].record.group;
  return repeats;
}

}  // namespace saccade
