#pragma once

#include "learn/model/pool.h"

// Rows that a program hands over in memory, with no names, groups or shipped model.
namespace saccade {

/// Throws Error unless there are some, of this width, within a table's limits. NaN is a missing value.
void check_plain_rows(const Rows& rows, std::size_t width);

[[nodiscard]] Task plain_task(std::size_t width);
/// A row's key depends on its place and the seed alone, so it keeps it when more rows come.
[[nodiscard]] Pool plain_pool(const Rows& rows, const Preparation& preparation, std::uint64_t seed);

/// Throws Error unless each place is one of `rows` rows, stands once and has a label.
[[nodiscard]] std::vector<Example> examples_of(std::span<const std::uint32_t> places,
                                               const std::vector<bool>& suspect, std::size_t rows);

}  // namespace saccade
