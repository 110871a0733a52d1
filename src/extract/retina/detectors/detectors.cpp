#include "extract/retina/detectors/detectors.h"

#include "extract/retina/classic/classic.h"
#include "extract/retina/detectors/anatomy.h"
#include "extract/retina/detectors/lesions.h"
#include "extract/retina/detectors/quality.h"
#include "learn/learners/odds.h"

namespace saccade {

namespace {

constexpr std::array<Scrutiny, 2> kScrutiny{{{6, 8, 0.2F}, {4, 4, 0.35F}}};  // by LesionKind

/// Hard exudates within one disc diameter of the fovea mark a risk of macular oedema.
bool is_macular(const Lesion& lesion, const Landmark& fovea) {
  return fovea.seen() && cv::norm(lesion.spot.at - fovea.at) <= 2 * kDiscRadius;
}

void add_marks(const Examination& found, PhotoEvidence& evidence) {
  std::vector<float> macular{0, 0};
  for (const Lesion& lesion : found.lesions) {
    if (!lesion.diffuse) continue;
    const float probability = lesion.probability;
    if (lesion.kind == kBright) {
      evidence.soft_exudate = std::max(evidence.soft_exudate, probability * *lesion.diffuse);
      if (is_macular(lesion, found.scene.fovea)) macular.push_back(probability * (1 - *lesion.diffuse));
    }
    std::vector<Mark>& marks = evidence.marks[lesion.kind];
    if (marks.size() == kListedMarks[lesion.kind]) continue;
    marks.push_back({probability, lesion.spot.at.x / kSide, lesion.spot.at.y / kSide});
    if (lesion.kind != kRed) continue;
    const auto odds = static_cast<float>(std::exp(logit(probability)));
    evidence.red_odds += odds;
    for (std::size_t j = 0; j < lesion.look.size(); ++j)
      evidence.red_look[j] += odds / evidence.red_odds * (lesion.look[j] - evidence.red_look[j]);
  }
  // One bright spot alone is as often a druse or the foveal reflex.
  std::ranges::sort(macular, std::greater());
  evidence.macular_exudate = macular[1];
}

}  // namespace

struct Detectors::Stages {
  Anatomy anatomy;
  QualityClassifier quality;
  std::vector<LesionNetwork> networks;
  std::optional<ClassicAnatomy> classic_anatomy;
  std::vector<ClassicLesions> classic_lesions;
};

Detectors::Detectors(DetectorSet set, const ModelFiles& models)
    : set_(set),
      stages_(new Stages{
          {models("vessels"), models("landmarks")}, QualityClassifier(models("quality")), {}, {}, {}}) {
  if (set == DetectorSet::classic) {
    stages_->classic_anatomy.emplace(models("classic-vessels"), models("classic-disc"));
    const Weights lesions = models("classic-lesions");
    for (const LesionKind kind : kLesionKinds) stages_->classic_lesions.emplace_back(kind, lesions);
  } else {
    const Weights sieves = models("sieves");
    const Weights lesions = models("lesions");
    for (const LesionKind kind : kLesionKinds)
      stages_->networks.emplace_back(kind, sieves, lesions, kScrutiny[kind]);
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
    const MarkDescriber describer(found.scene);
    for (LesionNetwork& detector : stages_->networks)
      keep(one_for_each_lesion(detector.find(found.scene, describer)));
  }
  std::ranges::stable_sort(found.lesions, std::greater(), &Lesion::probability);
  return found;
}

PhotoEvidence Examination::evidence() const {
  PhotoEvidence evidence{quality.gradable, scene.retina.resolution, {}};
  for (const Lesion& lesion : lesions) evidence.lesions[lesion.kind].add(lesion.probability, lesion.area);
  add_marks(*this, evidence);
  return evidence;
}

}  // namespace saccade
