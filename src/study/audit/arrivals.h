#pragma once

#include "learn/model/drift.h"
#include "study/store/store.h"

// Whether new cases still resemble those that a study learned from.
namespace saccade {

struct Newcomers {
  std::size_t cases;
  std::string since;  ///< When the first of them came, if they are in the study.
  Drift drift;
  std::vector<std::string> columns;  ///< The names of the drift's.
};

/// The cases of the last `add`, or of as many of the last ones as bring enough groups, beside all before.
/// Nothing if either side is too small.
[[nodiscard]] std::optional<Newcomers> latest_arrivals(Store& store);

/// Cases from outside the study, with its kind of features, beside all of its own.
[[nodiscard]] std::optional<Newcomers> beside_study(Store& store, std::span<const Case> cases);

/// The features of an even sample of the study's cases.
[[nodiscard]] Rows sample_of_cases(Store& store);

}  // namespace saccade
