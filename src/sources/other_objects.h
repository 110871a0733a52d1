#pragma once

#include "cases/case.h"

namespace saccade {

/// A DICOM object that a camera exported beside its photographs.
struct OtherObject {
  std::filesystem::path path;
  std::string kind;  ///< Such as "an OCT scan".
};

/// Takes the whole objects that are no colour photographs out of the exams, and returns them. An exam that
/// has nothing else keeps them, and so is referred, unless its patient has photographs of the same day.
std::vector<OtherObject> take_other_objects(std::vector<Case>& exams);

}  // namespace saccade
