#include "extract/extractor.h"

namespace saccade {

std::vector<float> Extractor::combine(std::span<const Photo> photos) const {
  std::vector<float> highest;
  for (const Photo& photo : photos) {
    const std::vector<float> features = floats_of(photo.description.evidence);
    if (highest.empty()) highest = features;
    if (!features.empty()) std::ranges::transform(highest, features, highest.begin(), std::ranges::max);
  }
  return highest;
}

void Extractor::summarise(Case& exam) const {
  const std::vector<Photo> photos = judged_together(exam.photos);
  for (const Photo& photo : photos) exam.status = std::max(exam.status, photo.description.status);
  if (std::ranges::any_of(photos, [](const Photo& photo) { return !photo.description.evidence.empty(); }))
    exam.features = combine(photos);
  for (const Status status : {Status::unreadable, Status::ungradable}) {
    for (const Photo& photo : photos) {
      if (photo.description.status != status) continue;
      const std::string eye = photo.part.empty() ? "" : fmt::format(" ({} eye)", photo.part);
      const std::string words = fmt::format("{}{}: {}", name_of(status), eye, photo.description.reason);
      if (exam.trouble.find(words) == std::string::npos)
        exam.trouble.append(exam.trouble.empty() ? "" : "; ").append(words);
    }
  }
}

}  // namespace saccade
