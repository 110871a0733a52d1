#pragma once

#include <tbb/parallel_for.h>
#include <algorithm>
#include <array>
#include <string>

namespace saccade {

/// Makes the text of `count` lines on all cores, by text_of(first, last) for up to `part_lines` at a time,
/// and hands the parts to take(text) in order. Only a few parts are held at once.
template <typename TextOf, typename Take>
void make_lines_in_parallel(std::size_t count, std::size_t part_lines, TextOf text_of, Take take) {
  std::array<std::string, 16> parts;
  for (std::size_t first = 0; first < count; first += parts.size() * part_lines) {
    const auto start_of = [&](std::size_t part) { return std::min(count, first + part * part_lines); };
    tbb::parallel_for(std::size_t{0}, parts.size(),
                      [&](std::size_t part) { parts[part] = text_of(start_of(part), start_of(part + 1)); });
    for (const std::string& text : parts) take(text);
  }
}

}  // namespace saccade
