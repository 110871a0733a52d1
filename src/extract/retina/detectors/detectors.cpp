#include "extract/retina/detectors/detectors.h"

#include <fmt/core.h>
#include "extract/retina/classic/classic.h"
#include "extract/retina/detectors/anatomy.h"
#include "extract/retina/detectors/lesions.h"
#include "extract/retina/detectors/macula.h"
#include "extract/retina/detectors/quality.h"
#include "extract/retina/detectors/specks.h"
#include "learn/learners/odds.h"

namespace saccade {

namespace {

Scrutiny scrutiny_of(DetectorSet set, LesionKind kind) {
  if (kind == kBright) return {4, 4, 0.35F};
  return {6, 8, 0.2F, set == DetectorSet::standard ? 3.F : 0.F};
}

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
    if (marks.size() == kKeptMarks) continue;
    marks.push_back({probability, lesion.spot.at.x / kSide, lesion.spot.at.y / kSide, *lesion.diffuse,
                     is_macular(lesion, found.scene.fovea)});
    if (lesion.kind != kRed || marks.size() > kListedMarks[kRed]) continue;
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
  std::optional<WholeEyeNetwork> whole_eye;
};

Detectors::Detectors(DetectorSet set, const ModelFiles& models)
    : set_(set), stages_(new Stages{Anatomy(models), QualityClassifier(models)}) {
  if (set == DetectorSet::classic) {
    stages_->classic_anatomy.emplace(weights_in(models, "classic-vessels"),
                                     weights_in(models, "classic-disc"));
    const Weights lesions = weights_in(models, "classic-lesions");
    for (const LesionKind kind : kLesionKinds) stages_->classic_lesions.emplace_back(kind, lesions);
  } else {
    for (const LesionKind kind : kLesionKinds)
      stages_->networks.emplace_back(
          kind, Sieve(kind, models),
          models(fmt::format("{}{}.onnx", kLesionNames[kind], set == DetectorSet::first ? "-first" : "")),
          scrutiny_of(set, kind));
    if (set == DetectorSet::standard) stages_->whole_eye.emplace(models);
  }
}

Detectors::Detectors(Detectors&& other) noexcept = default;
Detectors& Detectors::operator=(Detectors&& other) noexcept = default;
Detectors::~Detectors() = default;

Examination Detectors::examine(Retina retina) {
  Examination found{stages_->anatomy.survey(std::move(retina)), {}, {}};
  found.quality = stages_->quality.judge(found.scene);
  found.eye = eye_shown(found.scene);
  found.macula = view_of_macula(found.scene);  // before the classic set puts its own landmarks in
  // What is no retina must not outrank its quality as disease.
  const auto is_no_retina = [&] { return stages_->whole_eye && !shows_retina(found.quality.flaw); };
  if (is_no_retina() && !is_learned(found.quality.flaw)) return {std::move(found.scene), found.quality};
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
  if (stages_->whole_eye) {
    found.impression = stages_->whole_eye->look(without_specks(found.scene.flat, found.lesions));
    found.quality =
        with_clarity(found.quality, found.impression->clarity, found.scene.disc.confidence >= 0.5F);
  }
  if (is_no_retina()) return {std::move(found.scene), found.quality};
  std::ranges::stable_sort(found.lesions, std::greater(), &Lesion::probability);
  return found;
}

PhotoEvidence Examination::evidence() const {
  PhotoEvidence evidence{quality.gradable, scene.retina.resolution, {}, eye, macula};
  if (scene.disc.seen()) evidence.disc = {scene.disc.at.x / kSide, scene.disc.at.y / kSide};
  if (impression) {
    evidence.steps = impression->steps;
    evidence.embedding = impression->embedding;
  }
  for (const Lesion& lesion : lesions) evidence.lesions[lesion.kind].add(lesion.probability, lesion.area);
  add_marks(*this, evidence);
  return evidence;
}

}  // namespace saccade
