#include "extract/extractor.h"

namespace saccade {

std::vector<float> Extractor::combine(std::span<const std::string_view> evidence) const {
  std::vector<float> highest = floats_of(evidence.front());
  for (const std::string_view other : evidence.subspan(1))
    std::ranges::transform(highest, floats_of(other), highest.begin(), std::ranges::max);
  return highest;
}

void Extractor::summarise(Case& exam) const {
  std::vector<std::string_view> evidence;
  for (const Photo& photo : exam.photos) {
    exam.status = std::max(exam.status, photo.description.status);
    if (!photo.description.evidence.empty()) evidence.emplace_back(photo.description.evidence);
  }
  if (!evidence.empty()) exam.features = combine(evidence);
  for (const Status status : {Status::unreadable, Status::ungradable}) {
    for (const Photo& photo : exam.photos) {
      if (photo.description.status != status) continue;
      const std::string eye = photo.part.empty() ? "" : fmt::format(" ({} eye)", photo.part);
      const std::string words = fmt::format("{}{}: {}", name_of(status), eye, photo.description.reason);
      if (exam.trouble.find(words) == std::string::npos)
        exam.trouble.append(exam.trouble.empty() ? "" : "; ").append(words);
    }
  }
}

}  // namespace saccade
