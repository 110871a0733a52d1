#pragma once

#include "extract/retina/exam_features.h"

namespace saccade {

/// A retina's Description::evidence, as CBOR. Studies keep it, so a new field needs a default, and any other
/// change a new kFeatureVersion.
struct RetinaEvidence {
  PhotoEvidence evidence;
  std::array<int, 2> lesions{};           ///< How many separate likely ones, by LesionKind.
  std::array<int, kLesionTypes> types{};  ///< The same, by LesionType.

  static RetinaEvidence parse(std::string_view bytes);
  [[nodiscard]] std::string serialise() const;
};

}  // namespace saccade
