#pragma once

#include "learn/learners/learner.h"

namespace saccade {

/// Why the shipped model screens although the site has grades. Models store these numbers.
enum class Doubt { none, few_grades, no_signal, against_shipped };
constexpr std::array<std::string_view, 4> kDoubtNames{"", "few grades", "no signal", "against shipped"};
constexpr std::string_view name_of(Doubt doubt) { return kDoubtNames[static_cast<std::size_t>(doubt)]; }

/// Whether the grades follow the shipped model's scores or the fit's held-out ones, by Bayes factors against
/// their following nothing. Unlike an AUC, these hold although the graded cases are the hard ones. Each group
/// counts once. Requires a shipped model.
[[nodiscard]] Doubt doubt_about(const Training& training, const Fit& fit);

}  // namespace saccade
