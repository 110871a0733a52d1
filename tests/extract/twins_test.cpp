#include "extract/retina/twins.h"

#include "extract/retina/eye_features.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

/// A speck at 0.9, and a lesion at 0.7 whose place differs from one photograph to the next.
PhotoEvidence dusty_photograph(float disc_x, float lesion_x) {
  PhotoEvidence photograph{.disc = {disc_x, 0.5F}};
  for (const LesionKind kind : kLesionKinds) {
    photograph.marks[kind] = {{0.9F, 0.4F, 0.4F, 0, true}, {0.7F, lesion_x, 0.6F, 0, true}};
    for (const Mark& mark : photograph.marks[kind]) photograph.lesions[kind].add(mark.probability, 10);
  }
  photograph.macular_exudate = 0.7F;
  return photograph;
}

TEST(Twins, AreDroppedFromBothEyesAndLesionsStay) {
  std::array eyes{dusty_photograph(0.2F, 0.3F), dusty_photograph(0.8F, 0.7F)};
  drop_twins(eyes);
  for (const PhotoEvidence& eye : eyes) {
    EXPECT_EQ(eye.marks[kRed].size(), 1);
    EXPECT_EQ(eye.lesions[kRed].best[0], 0.7F);
    EXPECT_EQ(eye.lesions[kRed].best[1], 0);
    EXPECT_EQ(eye.macular_exudate, 0);
  }
}

TEST(Twins, LeaveTheNetworkNoMildDiseaseThatNothingElseBearsOut) {
  const auto network_mild = [](float moderate) {
    std::array eyes{EyePhotograph{dusty_photograph(0.2F, 0.3F)}, EyePhotograph{dusty_photograph(0.8F, 0.3F)}};
    eyes[0].evidence.steps = {2, moderate, -5, -5};
    return exam_features(DetectorSet::standard, eyes)[kFirstStepColumn];
  };
  EXPECT_LT(network_mild(-3), -2);
  EXPECT_EQ(network_mild(2), 2);
}

TEST(Twins, AreNotTheLesionsOfOneFieldTakenTwice) {
  std::array shots{dusty_photograph(0.2F, 0.3F), dusty_photograph(0.21F, 0.3F), dusty_photograph(0, 0.3F)};
  shots[2].disc.clear();
  drop_twins(shots);
  for (const PhotoEvidence& shot : shots) EXPECT_EQ(shot.lesions[kRed].best[0], 0.9F);
}

}  // namespace
}  // namespace saccade
