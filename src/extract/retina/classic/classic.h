#pragma once

#include "extract/retina/classic/jets.h"
#include "extract/retina/detectors/candidates.h"
#include "learn/learners/knn.h"

namespace saccade {

/// The vessel and disc components of Sánchez et al. (2010), section 2.
class ClassicAnatomy {
 public:
  ClassicAnatomy(const Weights& vessels, const Weights& disc);

  /// Puts this method's vessels and disc in `scene`. The paper does not look for the fovea.
  void survey(Scene& scene, const Jets& jets) const;

 private:
  Knn vessels_;
  Knn disc_;
};

/// The paper's component for one kind of lesion: candidates, then kNN on their descriptions.
class ClassicLesions {
 public:
  ClassicLesions(LesionKind kind, const Weights& weights);

  [[nodiscard]] std::vector<Lesion> find(const Scene& scene, const Jets& jets) const;

 private:
  LesionKind kind_;
  Knn pixels_;
  Knn candidates_;
};

}  // namespace saccade
