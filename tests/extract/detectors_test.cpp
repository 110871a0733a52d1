#include "extract/retina/detectors/detectors.h"

#include <opencv2/imgproc.hpp>
#include <set>

#include "extract/questions.h"
#include "extract/retina/detectors/outline.h"
#include "extract/retina/detectors/patch.h"
#include "extract/retina/eye_features.h"
#include "extract/retina/shipped.h"
#include "learn/measure/roc.h"
#include "research/draw/eye.h"
#include "research/draw/not_retina.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

/// The shipped detectors on drawn eyes, where the truth is known. None of these drawings trained them.
class DrawnEyes : public testing::TestWithParam<DetectorSet> {
 protected:
  Examination examine(const cv::Mat3b& picture) { return detectors.examine(normalise(picture).value()); }

  double score_of(const cv::Mat3b& picture) {
    const std::vector<float> features =
        exam_features(GetParam(), std::array{EyePhotograph{examine(picture).evidence()}});
    return shipped_exam_model(GetParam(), retinopathy()).score({features.size(), features})[0];
  }

  Detectors detectors{GetParam(), shipped_file};
};

INSTANTIATE_TEST_SUITE_P(Both, DrawnEyes, testing::Values(DetectorSet::standard, DetectorSet::classic),
                         [](const auto& set) { return std::string(name_of(set.param)); });

double gap(const Examination& found, cv::Point2f working, cv::Point2f own) {
  return cv::norm(found.scene.retina.to_picture * working - own);
}

TEST_P(DrawnEyes, HaveTheirAnatomyFound) {
  for (const Eye side : {Eye::left, Eye::right}) {
    const DrawnEye eye = draw_eye({.grade = 2, .side = side, .patient = 11});
    const Examination found = examine(eye.picture);
    EXPECT_EQ(found.quality.flaw, Flaw::none);
    EXPECT_LT(gap(found, found.scene.disc.at, eye.disc), kDiscRadius / 2);
    if (GetParam() == DetectorSet::standard) {
      EXPECT_LT(gap(found, found.scene.fovea.at, eye.fovea), kDiscRadius / 2);
    }
    std::vector<Scored> pixels;
    for (int i = 0; i < kSide * kSide; i += 7) {
      const cv::Point at(i % kSide, i / kSide);
      if (found.scene.retina.inside(at) == 0) continue;
      const cv::Point own = found.scene.retina.to_picture * cv::Point2f(at);
      pixels.push_back({value_at(found.scene.vessels, at), eye.vessels(own) != 0});
    }
    EXPECT_GT(auc(pixels), 0.95);
  }
}

TEST_P(DrawnEyes, HaveMostLesionsOutlinedAndLittleElse) {
  const DrawnEye eye = draw_eye({.grade = 3, .patient = 12});
  const Examination found = examine(eye.picture);
  const cv::Matx23f to_working = inverted(found.scene.retina.to_picture);
  for (const LesionKind kind : kLesionKinds) {
    cv::Mat1b outlined = lesion_mask(found, kind, kPossible);
    cv::dilate(outlined, outlined, cv::Mat1b::ones(7, 7));
    const auto is_outlined = [&](const DrawnLesion& drawn) {
      return drawn.kind == kind && value_at(outlined, to_working * drawn.at) != 0;
    };
    EXPECT_GT(std::ranges::count_if(eye.lesions, is_outlined),
              0.7 * std::ranges::count(eye.lesions, kind, &DrawnLesion::kind))
        << kLesionNames[kind];
  }
  const auto is_false = [&](const Lesion& mark) {
    return mark.probability >= kLikely && std::ranges::none_of(eye.lesions, [&](const DrawnLesion& drawn) {
             return drawn.kind == mark.kind && gap(found, mark.spot.at, drawn.at) < 1.6 * drawn.radius + 4;
           });
  };
  EXPECT_LE(std::ranges::count_if(found.lesions, is_false), 6);
}

TEST_P(DrawnEyes, AreClearedWhenHealthyAndReferredWhenNot) {
  const double threshold = shipped_exam_model(GetParam(), retinopathy()).threshold();
  for (const std::uint64_t patient : {13, 14}) {
    EXPECT_LT(score_of(draw_eye({.grade = 0, .patient = patient}).picture), threshold);
    EXPECT_GT(score_of(draw_eye({.grade = 2, .patient = patient}).picture), threshold);
  }
}

TEST(DefaultDetectors, DoNotCallTheFoveaAHaemorrhage) {
  Detectors detectors(DetectorSet::standard, shipped_file);
  for (const std::uint64_t patient : {15, 16, 17}) {
    const DrawnEye eye = draw_eye({.patient = patient});
    const Examination found = detectors.examine(normalise(eye.picture).value());
    for (const Lesion& mark : found.lesions) {
      EXPECT_FALSE(mark.probability >= kPossible && gap(found, mark.spot.at, eye.fovea) < 40);
    }
  }
}

TEST(DefaultDetectors, NameEachRedLesionOnce) {
  Detectors detectors(DetectorSet::standard, shipped_file);
  const DrawnEye eye = draw_eye({.grade = 3, .patient = 12});
  const Examination found = detectors.examine(normalise(eye.picture).value());
  int seen = 0, once = 0, named = 0;
  for (const DrawnLesion& drawn : eye.lesions) {
    std::vector<LesionType> types;
    for (const Lesion& mark : found.lesions) {
      if (mark.kind == kRed && mark.probability >= kLikely &&
          gap(found, mark.spot.at, drawn.at) < drawn.radius + 2)
        types.push_back(mark.type());
    }
    if (drawn.kind != kRed || types.empty()) continue;
    ++seen;
    once += types.size() == 1 ? 1 : 0;
    named += types.front() == type_of(kRed, drawn.radius > 5) ? 1 : 0;
  }
  EXPECT_GT(seen, 25);
  EXPECT_GT(once, 0.9 * seen);
  EXPECT_GT(named, 0.8 * seen);
}

TEST(Patch, HasEightPosesOfTheSameValues) {
  Patch patch;
  Random random(1);
  for (std::uint8_t& byte : patch.bytes) byte = static_cast<std::uint8_t>(random.below(256));
  std::set<std::vector<float>> poses, contents;
  for (unsigned pose = 0; pose < Patch::kPoses; ++pose) {
    std::vector<float> planes(patch.bytes.size());
    patch.write(pose, planes);
    poses.insert(planes);
    std::sort(planes.end() - Patch::kPlaneSize, planes.end());
    contents.emplace(planes.end() - Patch::kPlaneSize, planes.end());
  }
  EXPECT_EQ(poses.size(), Patch::kPoses);
  EXPECT_EQ(contents.size(), 1);
}

TEST(QualityClassifier, FailsEverySpoiledShotAndEveryPictureThatIsNoRetina) {
  Detectors detectors(DetectorSet::standard, shipped_file);
  const auto flaw_in = [&](const cv::Mat3b& picture) {
    const std::optional<Retina> retina = normalise(picture);
    return retina ? detectors.examine(*retina).quality.flaw : Flaw::not_retina;
  };
  for (const Flaw flaw : {Flaw::blur, Flaw::haze, Flaw::dark, Flaw::glare, Flaw::field}) {
    EXPECT_NE(flaw_in(draw_eye({.flaw = flaw, .patient = 18}).picture), Flaw::none) << static_cast<int>(flaw);
  }
  Random random(19);
  for (int i = 0; i < 2 * kSubjects; ++i) {
    EXPECT_NE(flaw_in(draw_not_retina(static_cast<Subject>(i % kSubjects), random)), Flaw::none) << i;
  }
}

}  // namespace
}  // namespace saccade
