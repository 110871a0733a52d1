#include "extract/retina/twins.h"
#include "learn/learners/odds.h"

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

/// Returns how many there were.
std::size_t drop_twins_of(PhotoEvidence& photograph, LesionKind kind, std::span<const PhotoEvidence> all) {
  std::vector<Speck> specks;
  for (const PhotoEvidence& other : all) {
    if (!retina_moved(photograph, other)) continue;
    for (const Mark& mark : other.marks[kind]) specks.push_back({kind, mark.x, mark.y});
  }
  std::vector<Mark>& marks = photograph.marks[kind];
  const float unlisted = marks.size() == kKeptMarks ? marks.back().probability : 0;
  const std::size_t twins =
      std::erase_if(marks, [&](const Mark& mark) { return lies_on(specks, kind, mark.x, mark.y); });
  if (twins > 0) summarise_again(photograph, kind, unlisted);
  return twins;
}

}  // namespace

void drop_twins(std::span<PhotoEvidence> photographs) {
  const std::vector<PhotoEvidence> as_taken(photographs.begin(), photographs.end());
  for (PhotoEvidence& photograph : photographs) {
    drop_twins_of(photograph, kBright, as_taken);
    std::vector<float>& steps = photograph.steps;
    if (drop_twins_of(photograph, kRed, as_taken) >= kSpecksOfDustyCamera && !steps.empty())
      steps[0] = mild_despite_dust(steps[0], steps[1], logit(photograph.lesions[kRed].best[0]));
  }
}

}  // namespace saccade
