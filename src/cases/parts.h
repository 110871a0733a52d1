#pragma once

#include "cases/case.h"

namespace saccade {

// The parts of an exam that can be graded alone: its eyes, or its photographs where their eyes are not known.

/// "left" or "right", from those words, L, R, OS, OD, LE or RE in any letter case.
[[nodiscard]] std::optional<std::string> eye_named(std::string_view word);

/// That, from a cell of a table's column of eyes. Empty for none or both. Throws Error for any other word.
[[nodiscard]] std::string eye_in(const CsvReader& table, const CsvRow& row,
                                 std::optional<std::size_t> column);

[[nodiscard]] inline bool is_eye(std::string_view part) { return part == "left" || part == "right"; }

/// Empty for an exam's only photograph, if its eye is not known.
[[nodiscard]] inline std::string part_of(const Photo& photo, std::span<const Photo> all) {
  return photo.part.empty() && all.size() > 1 ? photo.name : photo.part;
}

/// Those that grades must cover to clear the exam. One with no photographs may have had any.
[[nodiscard]] std::vector<std::string> parts_of(std::span<const Photo> photos);

}  // namespace saccade
