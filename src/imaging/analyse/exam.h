#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/table/case.h"
#include "imaging/analyse/photo_result.h"
#include "imaging/decode/tags.h"

namespace saccade {

struct Photo {
  std::filesystem::path path;
  std::string name;  ///< As the manifest spells it, or relative to the folder that was given.
  Eye eye = Eye::unknown;
  PhotoSummary summary;
  std::string file_hash;  ///< Set only on the way into a study.
  bool analysed = false;  ///< The summary is set.
};

/// A case and the photographs that it is made of. A frame, or a row of features, has none.
struct Exam {
  Case record;
  std::vector<Photo> photos;
  bool named = false;    ///< A manifest gave the id; it does not come from a path.
  double seconds = NAN;  ///< A frame's time in its video.
};

constexpr std::string_view name_of(Eye eye) {
  return std::array{"", "left", "right"}[static_cast<std::size_t>(eye)];
}

}  // namespace saccade
