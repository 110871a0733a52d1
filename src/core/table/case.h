#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/table/grade.h"

namespace saccade {

/// In rising order of trouble. An exam has the worst status of its photographs.
enum class Status { ok, ungradable, unreadable };

constexpr std::array<std::string_view, 3> kStatusNames{"ok", "ungradable", "unreadable"};
constexpr std::string_view name_of(Status status) { return kStatusNames[static_cast<std::size_t>(status)]; }

/// What gets one score and one grade: a fundus exam, a video frame or a row of a table.
struct Case {
  std::string id;
  std::string
      group;  ///< The patient or video, else the case itself. Splits and intervals keep a group whole.
  Status status = Status::ok;
  std::string trouble;          ///< Why the status is not ok, if that is known.
  std::vector<float> features;  ///< Empty when nothing could be analysed.
  std::optional<Grade> grade;   ///< If one came along.
};

/// For the functions that take cases wherever they are held.
[[nodiscard]] inline std::vector<const Case*> pointers_to(std::span<const Case> cases) {
  std::vector<const Case*> pointers(cases.size());
  std::ranges::transform(cases, pointers.begin(), [](const Case& one) { return &one; });
  return pointers;
}

/// A missing value equals a missing value.
inline bool same_features(const Case& one, const Case& other) {
  return std::ranges::equal(one.features, other.features,
                            [](float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); });
}

}  // namespace saccade
