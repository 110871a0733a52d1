#pragma once

#include "learn/model/task.h"

namespace saccade {

/// Up to `count` rows to grade next, best first, for programs that need no study. `graded` runs from the
/// oldest grade to the newest. Bad arguments throw Error.
[[nodiscard]] std::vector<std::uint32_t> suggest(const Rows& rows, std::span<const std::uint32_t> graded,
                                                 const std::vector<bool>& suspect, const Method& method,
                                                 std::size_t count);

}  // namespace saccade
