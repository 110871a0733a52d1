#pragma once

#include "cases/verdict.h"

namespace saccade {

/// eyes.csv: the shipped model's grade for each eye of each exam. An eye that could not be seen has no grade.
[[nodiscard]] std::string eyes_csv(std::span<const Case> exams, std::span<const Verdict> verdicts);

}  // namespace saccade
