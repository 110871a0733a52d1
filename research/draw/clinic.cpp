#include "research/draw/clinic.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/random.h"

namespace saccade {

std::vector<ClinicPhoto> plan_clinic(int patients, std::uint64_t seed) {
  constexpr std::array kGrades{2, 1, 3, 2, 4, 1};
  constexpr std::array kFlawOrder{Flaw::blur,       Flaw::glare, Flaw::dark,
                                  Flaw::not_retina, Flaw::haze,  Flaw::field};
  Random random(seed);
  std::vector<ClinicPhoto> photos;
  for (int i = 0; i < patients; ++i) {
    const std::uint64_t patient = random.bits();
    const int grade = i % 3 == 1 ? kGrades[i / 3 % kGrades.size()] : 0;
    const Flaw flaw = i % 6 == 2 ? kFlawOrder[i / 6 % kFlawOrder.size()] : Flaw::none;
    const Eye worse = random.chance(0.5F) ? Eye::left : Eye::right;
    const int other_grade = std::max(0, grade - random.between(0, 1));
    for (const Eye side : {Eye::right, Eye::left}) {
      photos.push_back(
          {fmt::format("drawn-{:03}", i + 1),
           {side == worse ? grade : other_grade, side, side == worse ? flaw : Flaw::none, patient}});
    }
  }
  return photos;
}

}  // namespace saccade
