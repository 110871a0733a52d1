#include "cases/likeness.h"

#include <set>

namespace saccade {
namespace {

std::set<std::uint64_t> readable_pictures(const Case& one) {
  std::set<std::uint64_t> pictures;
  for (const Photo& photo : one.photos) pictures.insert(photo.description.pixel_hash);
  pictures.erase(0);
  return pictures;
}

}  // namespace

Likeness likeness(const Case& known, const Case& arriving) {
  const bool was_unreadable = known.status == Status::unreadable;
  const bool is_unreadable = arriving.status == Status::unreadable;
  if (!is_described(known) || !is_described(arriving)) {
    if (known.features == arriving.features) return Likeness::same;
    if (was_unreadable && !is_unreadable) return Likeness::mended;
    return is_unreadable && arriving.features.empty() ? Likeness::lesser : Likeness::other;
  }
  const std::set<std::uint64_t> had = readable_pictures(known);
  const std::set<std::uint64_t> has = readable_pictures(arriving);
  if (had == has && was_unreadable == is_unreadable &&
      (!is_unreadable || arriving.photos.size() <= known.photos.size()))
    return Likeness::same;
  if (!had.empty() && arriving.photos.size() > known.photos.size() && std::ranges::includes(has, had))
    return Likeness::extended;
  if (is_unreadable && std::ranges::includes(had, has)) return Likeness::lesser;
  if (!was_unreadable || !std::ranges::includes(has, had)) return Likeness::other;
  // Leaving the bad file out does not mend an exam: what it shows would go unseen.
  return has.size() > had.size() ? Likeness::mended : Likeness::lesser;
}

}  // namespace saccade
