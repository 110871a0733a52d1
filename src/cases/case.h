#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/features.h"
#include "cases/frame.h"
#include "cases/grade.h"
#include "cases/visit.h"

namespace saccade {

/// In rising order of trouble. An exam has the worst status of its photographs.
enum class Status { ok, ungradable, unreadable };

constexpr std::array<std::string_view, 3> kStatusNames{"ok", "ungradable", "unreadable"};
constexpr std::string_view name_of(Status status) { return kStatusNames[static_cast<std::size_t>(status)]; }

/// What an extractor made of one picture. It is small enough to keep for every picture of a batch.
struct Description {
  Status status = Status::unreadable;
  std::string reason;            ///< Empty if the status is ok.
  std::string evidence;          ///< In the extractor's own form. Empty if there was nothing to describe.
  std::uint64_t pixel_hash = 0;  ///< Of a photograph; 0 if it could not be read.
};

/// A still picture of a case. The file itself stays where it is.
struct Photo {
  std::filesystem::path path;
  std::string name;       ///< As the manifest spells it, or relative to the folder that was given.
  std::string part;       ///< What of the patient it shows, such as "left", if that is known.
  std::string file_hash;  ///< Set only on the way into a study.
  std::string extractor;  ///< That made the description; empty until one has.
  Description description;
  std::optional<Grade> grade;  ///< If one came along in its row of a manifest.
};

/// What gets one score: an exam, a video frame or a row of a table.
struct Case {
  std::string id;
  std::string group;  ///< The patient or video, else its id. Splits and intervals keep a group whole.
  Status status = Status::ok;
  std::string trouble;         ///< Why the status is not ok, if that is known.
  Features features;           ///< Empty when nothing could be analysed.
  std::optional<Grade> grade;  ///< If one came along.
  std::vector<Photo> photos;   ///< Of an exam, unless it came as a row of features.
  std::optional<Frame> frame;
  /// Where the id comes from, which says how far it can be trusted to tell patients apart.
  enum class Naming { by_path, by_table, by_tags } naming = Naming::by_path;
  std::shared_ptr<const Visit> visit;  ///< If anything of it is known.

  void learn(const Visit& more) {
    Visit all = visit ? *visit : Visit();
    all.fill_from(more);
    if (all != Visit()) visit = std::make_shared<const Visit>(std::move(all));
  }
};

[[nodiscard]] inline bool any_unreadable(std::span<const Case> cases) {
  return std::ranges::count(cases, Status::unreadable, &Case::status) > 0;
}

/// Whether its features come from its photographs. A row of a table may have one only to be shown.
[[nodiscard]] inline bool is_described(const Case& one) {
  return !one.photos.empty() && one.photos.front().extractor != "table";
}

}  // namespace saccade
