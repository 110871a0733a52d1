#pragma once

#include "study/store/store.h"

// The audit's reserve: groups that are never queried and never train, so that they can later show how good
// the model is. Queried cases are the hard ones and those left over the easy ones; neither could.
namespace saccade {

/// A smaller study reserves nothing.
constexpr std::size_t kLeastGroupsToReserve = 20;

/// Whether a group's lot falls in the reserve. It depends on the name and the seed alone, so the order of
/// arrival and an interruption change nothing.
[[nodiscard]] bool draws_reserve(const std::string& group, std::uint64_t seed, double share);

/// The seed of the lots, which stays as it was once grading has begun. This and the next need a transaction.
[[nodiscard]] std::uint64_t reserve_seed(Store& store);

/// Follows new settings. Before any query or grade, the reserve is drawn anew. Later, a lower share releases
/// groups that no audit has drawn, and a higher one applies to new groups only, since the pool is no longer a
/// fair sample. Returns whether any case moved.
bool adjust_reserve(Store& store);

}  // namespace saccade
