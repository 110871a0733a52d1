#pragma once

#include <memory>
#include <vector>

#include "extract/retina/detectors/candidates.h"
#include "extract/retina/detectors/model_files.h"
#include "extract/retina/detectors/whole_eye.h"
#include "extract/retina/exam_features.h"

namespace saccade {

/// All that was found in one photograph.
struct Examination {
  Scene scene;
  Quality quality;
  std::vector<Lesion> lesions;  ///< Weak candidates too; the likeliest first.
  std::optional<Impression>
      impression;             ///< With the standard set, unless a plain rule says that this is no retina.
  std::vector<HotSpot> heat;  ///< To show, where the impression and not a lesion is the reason for concern.
  std::string eye;            ///< These two as in PhotoEvidence.
  Macula macula = Macula::outside;

  [[nodiscard]] PhotoEvidence evidence() const;
};

/// The stages from a normalised photograph to its lesions. All sets share the quality classifier.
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
