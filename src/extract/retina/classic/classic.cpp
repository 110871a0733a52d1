#include "extract/retina/classic/classic.h"

#include "extract/retina/classic/disc.h"
#include "extract/retina/classic/lesions.h"
#include "extract/retina/classic/vessels.h"

namespace saccade {

ClassicAnatomy::ClassicAnatomy(const Weights& vessels, const Weights& disc)
    : vessels_(Knn::load(vessels, "vessels")), disc_(Knn::load(disc, "disc")) {}

void ClassicAnatomy::survey(Scene& scene, const Jets& jets) const {
  scene.vessels = classify_vessels(vessels_, scene.retina, jets);
  scene.disc = regress_disc(disc_, scene.flat, scene.vessels);
  scene.fovea = {};
}

ClassicLesions::ClassicLesions(LesionKind kind, const Weights& weights)
    : kind_(kind),
      pixels_(Knn::load(weights, std::string(kLesionNames[kind]) + ".pixels")),
      candidates_(Knn::load(weights, std::string(kLesionNames[kind]) + ".candidates")) {}

std::vector<Lesion> ClassicLesions::find(const Scene& scene, const Jets& jets) const {
  const std::vector<Candidate> candidates = classic_candidates(kind_, pixels_, scene, jets);
  const Rows rows = MarkDescriber(scene).describe(kind_, candidates);
  const std::vector<float> probabilities = candidates_.predict(rows);
  std::vector<Lesion> lesions;
  lesions.reserve(candidates.size());
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    lesions.push_back({kind_, candidates[i], MarkDescriber::area(rows[i]), probabilities[i]});
  }
  return lesions;
}

}  // namespace saccade
