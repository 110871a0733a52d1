#include "workflow/eyes.h"

#include "extract/catalogue.h"

namespace saccade {

std::map<std::string, EyeState> eyes_of(const Case& exam, const Verdict& verdict) {
  std::map<std::string, EyeState> eyes;
  if (verdict.severity) {
    for (const Severity::Part& part : verdict.severity->parts) eyes[part.name].graded = &part;
  }
  if (exam.photos.empty()) {  // a row of features does not say which eye had the trouble
    if (eyes.empty()) eyes[""];
    for (auto& [name, eye] : eyes) eye.status = exam.status;
    return eyes;
  }
  const Extractor& extractor = listing_of(exam.photos[0].extractor).extractor;
  for (const Photo& photo : extractor.judged_together(exam.photos)) {
    const Description& found = photo.description;
    EyeState& eye = eyes[photo.part.empty() ? extractor.remarks(found).part : photo.part];
    if (found.status > eye.status) eye = {eye.graded, found.status, found.reason};
  }
  return eyes;
}

}  // namespace saccade
