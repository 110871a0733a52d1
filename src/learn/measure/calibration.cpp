#include "learn/measure/calibration.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace saccade {

double calibration_error(std::span<const Scored> cases) {
  std::array<double, 10> surplus{};
  for (const Scored& one : cases) {
    surplus[static_cast<std::size_t>(std::clamp(10 * one.score, 0.0, 9.0))] +=
        one.score - (one.positive ? 1 : 0);
  }
  double sum = 0;
  for (const double gap : surplus) sum += std::abs(gap);
  return sum / static_cast<double>(cases.size());
}

}  // namespace saccade
