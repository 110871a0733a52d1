#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/table/case.h"
#include "imaging/retina/exam_features.h"

namespace saccade {

/// What to bring back from a photograph besides its summary.
struct Wanted {
  std::vector<Speck> dust;  ///< Marks on these are not counted, listed or drawn. The evidence keeps them.
  bool findings = false;
  bool report_picture = false;  ///< pictures["report"], a JPEG.
  bool sheet = false;           ///< pictures["sheet"], a PNG.
  bool masks = false;  ///< pictures["vessels"], ["red"] and ["bright"]: PNG at the photograph's size.
  /// If set, nothing is analysed, and pictures["view"] is the photograph as ReadOptions::least_side reduces
  /// it.
  int view_side = 0;
};

/// A lesion candidate or a landmark, in the upright photograph's own pixels.
struct Finding {
  std::string kind;
  float x = 0;
  float y = 0;
  float area = 0;
  float probability = 0;
  std::string type;  ///< Of a lesion, if the detectors name it.
};

/// Small enough to keep for every photograph of a batch.
struct PhotoSummary {
  Status status = Status::unreadable;
  std::string reason;                     ///< Empty if the status is ok.
  std::optional<PhotoEvidence> evidence;  ///< Empty if nothing could be analysed.
  std::array<int, 2> lesions{};           ///< How many separate likely ones, by LesionKind.
  std::array<int, kLesionTypes> types{};  ///< The same, by LesionType.
  std::uint64_t content = 0;              ///< A hash of the pixels.
};

struct PhotoResult {
  PhotoSummary summary;
  std::vector<Finding> findings;
  std::map<std::string, std::string> pictures;
  int own_width = 0;  ///< With a view: the width before it was reduced.
};

struct PhotoRequest {
  std::filesystem::path path;
  Wanted wanted;
};

}  // namespace saccade
