#pragma once

#include <string>

#include "research/draw/eye.h"

namespace saccade {

struct ClinicPhoto {
  std::string exam;
  EyeOptions eye;
};

/// Both eyes of each patient. A third of the patients have retinopathy, and one in six a spoiled shot.
[[nodiscard]] std::vector<ClinicPhoto> plan_clinic(int patients, std::uint64_t seed);

}  // namespace saccade
