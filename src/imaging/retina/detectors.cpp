#include "imaging/retina/detectors.h"

#include "imaging/retina/anatomy.h"
#include "imaging/retina/classic/classic.h"
#include "imaging/retina/lesions.h"
#include "imaging/retina/quality.h"

namespace saccade {

struct Detectors::Stages {
  Anatomy anatomy;
  QualityClassifier quality;
  std::vector<LesionNetwork> networks;
  std::optional<ClassicAnatomy> classic_anatomy;
  std::vector<ClassicLesions> classic_lesions;
};

Detectors::Detectors(DetectorSet set, const ModelFiles& models)
    : stages_(new Stages{
          {models("vessels"), models("landmarks")}, QualityClassifier(models("quality")), {}, {}, {}}) {
  if (set == DetectorSet::classic) {
    stages_->classic_anatomy.emplace(models("classic-vessels"), models("classic-disc"));
    const Weights lesions = models("classic-lesions");
    for (const LesionKind kind : kLesionKinds) stages_->classic_lesions.emplace_back(kind, lesions);
  } else {
    const Weights sieves = models("sieves");
    const Weights lesions = models("lesions");
    for (const LesionKind kind : kLesionKinds) stages_->networks.emplace_back(kind, sieves, lesions);
  }
}

Detectors::Detectors(Detectors&& other) noexcept = default;
Detectors& Detectors::operator=(Detectors&& other) noexcept = default;
Detectors::~Detectors() = default;

Examination Detectors::examine(Retina retina) {
  Examination found{stages_->anatomy.survey(std::move(retina)), {}, {}};
  found.quality = stages_->quality.judge(found.scene);
  const auto keep = [&](const std::vector<Lesion>& more) {
    found.lesions.insert(found.lesions.end(), more.begin(), more.end());
  };
  if (stages_->classic_anatomy) {
    const Jets jets(found.scene.flat);
    stages_->classic_anatomy->survey(found.scene, jets);
    for (const ClassicLesions& detector : stages_->classic_lesions) keep(detector.find(found.scene, jets));
  } else {
    const Describer describer(found.scene);
    for (LesionNetwork& detector : stages_->networks) keep(detector.find(found.scene, describer));
  }
  std::ranges::stable_sort(found.lesions, std::greater(), &Lesion::probability);
  return found;
}

PhotoEvidence Examination::evidence() const {
  PhotoEvidence evidence{quality.gradable, scene.retina.resolution, {}};
  for (const Lesion& lesion : lesions) evidence.lesions[lesion.kind].add(lesion.probability, lesion.area);
  return evidence;
}

}  // namespace saccade
