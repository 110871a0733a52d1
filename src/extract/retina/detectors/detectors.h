#pragma once

#include <memory>
#include <vector>

#include "extract/retina/detectors/candidates.h"
#include "extract/retina/detectors/model_files.h"
#include "extract/retina/exam_features.h"

namespace saccade {

/// All that was found in one photograph.
struct Examination {
  Scene scene;
  Quality quality;
  std::vector<Lesion> lesions;  ///< Weak candidates too; the likeliest first.

  [[nodiscard]] PhotoEvidence evidence() const;
};

/// The stages from a normalised photograph to its lesions. Both sets share the quality classifier.
/// It keeps buffers, so each thread needs its own.
class Detectors {
 public:
  Detectors(DetectorSet set, const ModelFiles& models);
  Detectors(Detectors&& other) noexcept;
  Detectors& operator=(Detectors&& other) noexcept;
  ~Detectors();

  [[nodiscard]] DetectorSet set() const { return set_; }
  [[nodiscard]] Examination examine(Retina retina);

 private:
  struct Stages;
  DetectorSet set_;
  std::unique_ptr<Stages> stages_;
};

}  // namespace saccade
