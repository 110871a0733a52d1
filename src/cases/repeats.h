#pragma once

#include <functional>

#include "cases/case.h"

// Cases that hold the same picture go in one group, so that no split can part them.
namespace saccade {

/// Pairs of ids, the earlier first.
using Repeats = std::vector<std::pair<std::string, std::string>>;

/// Offers each of the case's pictures to `join`, which gives the id of another case that holds it, if there
/// is one, having joined their groups.
void join_repeats(const Case& one, Repeats& repeats,
                  const std::function<std::optional<std::string>(std::uint64_t pixel_hash)>& join);

/// That, for cases in memory.
Repeats group_repeated_pictures(std::span<Case> cases);

}  // namespace saccade
