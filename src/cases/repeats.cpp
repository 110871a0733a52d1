#include "cases/repeats.h"

#include <unordered_map>

#include "base/partition.h"

namespace saccade {

void join_repeats(const Case& one, Repeats& repeats,
                  const std::function<std::optional<std::string>(std::uint64_t pixel_hash)>& join) {
  for (const Photo& photo : one.photos) {
    if (photo.description.evidence.empty()) continue;  // blank pictures are all alike
    const std::optional<std::string> twin = join(photo.description.pixel_hash);
    if (twin && (repeats.empty() || repeats.back() != std::pair(*twin, one.id)))
      repeats.emplace_back(*twin, one.id);
  }
}

Repeats group_repeated_pictures(std::span<Case> cases) {
  if (std::ranges::all_of(cases, [](const Case& one) { return one.photos.empty(); })) return {};
  Partition groups(cases.size());
  std::unordered_map<std::string, std::size_t> first_of_group;
  std::unordered_map<std::uint64_t, std::size_t> first_with_picture;
  Repeats repeats;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    groups.join(i, first_of_group.try_emplace(cases[i].group, i).first->second);
    join_repeats(cases[i], repeats, [&](std::uint64_t pixel_hash) {
      const std::size_t first = first_with_picture.try_emplace(pixel_hash, i).first->second;
      groups.join(first, i);
      return first == i ? std::nullopt : std::optional(cases[first].id);
    });
  }
  for (std::size_t i = 0; i < cases.size(); ++i) cases[i].group = cases[groups.first_of(i)].group;
  return repeats;
}

}  // namespace saccade
