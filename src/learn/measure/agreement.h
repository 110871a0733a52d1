#pragma once

#include <array>
#include <optional>
#include <span>

#include "learn/measure/interval.h"

namespace saccade {

/// The levels, counted from 0, that two graders gave one case.
using Rating = std::array<int, 2>;

/// Cohen's kappa with quadratic weights, 1 - mean((a - b)^2) / (that mean by chance). For two levels it is
/// the plain kappa. The interval is Fleiss, Cohen and Everitt's (1969), but never narrower than the number of
/// ratings can show. Nothing if all levels are the same.
[[nodiscard]] std::optional<Interval> kappa(std::span<const Rating> ratings);

}  // namespace saccade
