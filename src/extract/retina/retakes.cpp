#include "extract/retina/retakes.h"

#include <algorithm>
#include <cmath>

#include "extract/retina/evidence.h"

namespace saccade {
namespace {

/// Where the poor shot does not show which field it was meant to be, a view of the macula stands for it.
bool same_field(const PhotoEvidence& poor, const PhotoEvidence& good) {
  constexpr float kMostShift = 0.15F;
  if (poor.disc.empty() || good.disc.empty()) return good.macula == Macula::shown;
  return std::hypot(poor.disc[0] - good.disc[0], poor.disc[1] - good.disc[1]) <= kMostShift;
}

PhotoEvidence evidence_of(const Photo& photo) {
  return photo.description.evidence.empty() ? PhotoEvidence()
                                            : RetinaEvidence::parse(photo.description.evidence).evidence;
}

}  // namespace

void supersede_poor_shots(std::span<Photo> photos,
                          const std::function<bool(const PhotoEvidence&)>& shows_disease) {
  for (Photo& photo : photos) {
    if (photo.description.status != Status::ungradable || photo.part.empty()) continue;
    const PhotoEvidence poor = evidence_of(photo);
    const auto retakes_it = [&](const Photo& other) {
      return other.part == photo.part && other.description.status == Status::ok &&
             other.description.reason.empty() && same_field(poor, evidence_of(other));
    };
    if (std::ranges::none_of(photos, retakes_it)) continue;
    std::tie(photo.description.status, photo.description.reason) = std::pair(Status::ok, kSuperseded);
    if (poor.steps.empty() || !shows_disease(poor)) photo.description.evidence.clear();
  }
}

}  // namespace saccade
