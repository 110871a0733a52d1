#include "extract/retina/twins.h"

#include <algorithm>
#include <cmath>

namespace saccade {
namespace {

/// The same field taken twice has its lesions in the same places too.
bool retina_moved(const PhotoEvidence& one, const PhotoEvidence& other) {
  constexpr float kLeastShift = 0.1F;
  return !one.disc.empty() && !other.disc.empty() &&
         std::hypot(one.disc[0] - other.disc[0], one.disc[1] - other.disc[1]) >= kLeastShift;
}

/// Lowers the summaries to what the marks that are left allow. A list that was cut may hide more as likely as
/// `unlisted`.
void summarise_again(PhotoEvidence& photograph, LesionKind kind, float unlisted) {
  const auto at_rank = [&](std::size_t rank, auto share) {
    std::vector<float> values(rank, unlisted);
    for (const Mark& mark : photograph.marks[kind]) values.push_back(mark.probability * share(mark));
    std::ranges::sort(values, std::greater());
    return values[rank - 1];
  };
  for (std::size_t rank = 0; float& best : photograph.lesions[kind].best)
    best = std::min(best, at_rank(++rank, [](const Mark&) { return 1.F; }));
  if (kind != kBright) return;
  photograph.soft_exudate =
      std::min(photograph.soft_exudate, at_rank(1, [](const Mark& mark) { return mark.diffuse; }));
  photograph.macular_exudate =
      std::min(photograph.macular_exudate,
               at_rank(2, [](const Mark& mark) { return mark.macular ? 1 - mark.diffuse : 0; }));
}

void drop_twins_of(PhotoEvidence& photograph, LesionKind kind, std::span<const PhotoEvidence> all) {
  std::vector<Speck> specks;
  for (const PhotoEvidence& other : all) {
    if (!retina_moved(photograph, other)) continue;
    for (const Mark& mark : other.marks[kind]) specks.push_back({kind, mark.x, mark.y});
  }
  std::vector<Mark>& marks = photograph.marks[kind];
  const float unlisted = marks.size() == kKeptMarks ? marks.back().probability : 0;
  if (std::erase_if(marks, [&](const Mark& mark) { return lies_on(specks, kind, mark.x, mark.y); }) > 0)
    summarise_again(photograph, kind, unlisted);
}

}  // namespace

void drop_twins(std::span<PhotoEvidence> photographs) {
  const std::vector<PhotoEvidence> as_taken(photographs.begin(), photographs.end());
  for (PhotoEvidence& photograph : photographs) {
    for (const LesionKind kind : kLesionKinds) drop_twins_of(photograph, kind, as_taken);
  }
}

}  // namespace saccade
