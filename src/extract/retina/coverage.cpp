#include "extract/retina/coverage.h"

#include <fmt/core.h>

#include "extract/retina/evidence.h"
#include "extract/retina/eye_features.h"

namespace saccade {
namespace {

/// A field that points away from the macula may not show which eye it is, and then any eye's macula will do.
bool macula_is_covered(const EyePhotograph& one, std::span<const EyePhotograph> all) {
  return one.evidence.macula == Macula::shown || std::ranges::any_of(all, [&](const EyePhotograph& other) {
           const bool same_eye =
               one.eye().empty() ? one.evidence.macula == Macula::outside : other.eye() == one.eye();
           return same_eye && other.evidence.macula == Macula::shown;
         });
}

/// Some cameras turn their pictures round, and then both eyes look like the other. That is no fault.
bool repeats_other_eye(const EyePhotograph& one, std::span<const EyePhotograph> all) {
  const std::string& shown = one.evidence.eye;
  const auto any_with = [&](const std::string& name, const std::string& look) {
    return std::ranges::any_of(
        all, [&](const EyePhotograph& other) { return other.named == name && other.evidence.eye == look; });
  };
  return !shown.empty() && !one.named.empty() && shown != one.named && any_with(shown, shown) &&
         !any_with(one.named, one.named);
}

}  // namespace

void check_coverage(std::span<Photo> photos) {
  std::vector<Description*> descriptions;
  std::vector<EyePhotograph> gradable;
  for (Photo& photo : photos) {
    if (photo.description.status != Status::ok || photo.description.evidence.empty()) continue;
    descriptions.push_back(&photo.description);
    gradable.push_back({RetinaEvidence::parse(photo.description.evidence).evidence, photo.part});
  }
  for (std::size_t i = 0; i < gradable.size(); ++i) {
    const PhotoEvidence& evidence = gradable[i].evidence;
    std::string& reason = descriptions[i]->reason;
    if (!macula_is_covered(gradable[i], gradable)) {
      reason = evidence.macula == Macula::hidden ? "the macula is in shadow or glare"
                                                 : "the macula is not in view";
    } else if (repeats_other_eye(gradable[i], gradable)) {
      reason = fmt::format("both pictures are of a {} eye", evidence.eye);
    }
    if (!reason.empty()) descriptions[i]->status = Status::ungradable;
  }
}

}  // namespace saccade
