#pragma once

#include "study/store/store.h"

namespace saccade {

struct Queries {
  std::vector<std::int64_t> cases;  ///< Best first.
  Asking asking;
};

/// Up to `count` cases to grade. The answer is the same until grades, cases or settings change. Outside a
/// transaction, others can write while they are chosen.
[[nodiscard]] Queries choose_queries(Store& store, std::size_t count);
/// The same from a model that is brought up to date, and the cases are noted as asked for.
[[nodiscard]] std::vector<Case> next_cases(Store& store, std::size_t count);
/// Notes them as asked for, and loads them.
[[nodiscard]] std::vector<Case> ask_for(Store& store, const Queries& queries);

}  // namespace saccade
