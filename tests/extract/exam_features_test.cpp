#include "extract/retina/exam_features.h"

#include <cmath>

#include "base/random.h"
#include "extract/questions.h"
#include "extract/retina/eye_features.h"
#include "extract/retina/shipped.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

TEST(ExamFeatures, AreTable1OfThePaper) {
  std::array<PhotoEvidence, 2> eyes{{{.quality = 0.9F}, {.quality = 0.5F}}};
  eyes[0].lesions[kRed].add(0.8F, 10);
  eyes[0].lesions[kRed].add(0.01F, 999);  // counts as zero
  eyes[1].lesions[kRed].add(0.4F, 20);
  eyes[1].lesions[kBright].add(1, 5);
  const std::vector<float> expected{0.7F, 1.2F, 1, 0.8F, 1, 16, 5,  0.6F, 1,  0.2F, 0, 0, 1, 0,
                                    1,    0,    0, 0,    1, 0,  20, 0,    10, 0,    0, 0, 5};
  EXPECT_THAT(lesion_features(DetectorSet::classic, eyes),
              testing::Pointwise(testing::FloatNear(1e-5F), expected));
  for (const DetectorSet set : {DetectorSet::classic, DetectorSet::first, DetectorSet::standard}) {
    EXPECT_EQ(exam_feature_names(set).size(), exam_features(set, std::array{EyePhotograph{eyes[0]}}).size());
  }
}

TEST(ExamFeatures, ListTheirMarksWhereDustLooksForThem) {
  std::array<PhotoEvidence, 2> eyes;
  eyes[0].marks[kRed] = {{0.5F, 0.1F, 0.2F}};
  eyes[1].marks[kRed] = {{0.9F, 0.3F, 0.4F}};
  eyes[1].marks[kBright] = {{0.9F, 0.5F, 0.6F}};
  const std::vector<float> row = lesion_features(DetectorSet::standard, eyes);
  const std::vector<std::string> names = exam_feature_names(DetectorSet::standard);
  const std::vector<MarkColumns> lists = exam_mark_columns();
  const auto starts_with = [&](LesionKind kind, const std::vector<float>& values) {
    EXPECT_THAT(std::vector(&row[lists[kind].first], &row[lists[kind].first + values.size()]),
                testing::Pointwise(testing::FloatNear(0.01F), values));
  };
  starts_with(kRed, {2.2F, 0.3F, 0.4F, 0, 0.1F, 0.2F, -2, -1, -1});
  starts_with(kBright, {2.2F, 0.5F, 0.6F, 0, -1, -1});
  EXPECT_EQ(names[lists[kBright].first], "bright_mark_1_logit");
  EXPECT_EQ(names[lists[kBright].bounded[2].column], "bright_rank_4");
  EXPECT_EQ(lists[kBright].bounded[2].rank, 4);
  EXPECT_EQ(names[kMacularColumn], "macular_exudate");
}

TEST(ShippedModel, RefersALoneMicroaneurysmOnlyAtTheFirstLine) {
  const auto refers = [](int lesions, const char* line) {
    PhotoEvidence eye{.steps = {0, -3, -5, -5}};
    for (int i = 0; i < lesions; ++i) eye.lesions[kRed].add(0.8F, 10);
    const std::vector<float> row = exam_features(DetectorSet::standard, std::array{EyePhotograph{eye}});
    const StartingModel model = shipped_exam_model(DetectorSet::standard, retinopathy().at(line));
    return model.score({row.size(), row})[0] >= model.threshold();
  };
  EXPECT_FALSE(refers(0, "any"));
  EXPECT_TRUE(refers(1, "any"));
  EXPECT_FALSE(refers(1, "moderate"));
  EXPECT_TRUE(refers(4, "moderate"));
}

TEST(ShippedModel, IsNotMovedByARepeatedShotOrQualityAndNeverLoweredByAnotherEye) {
  Random random(1);
  const auto random_eye = [&] {
    PhotoEvidence eye{.quality = random.uniform()};
    for (int i = 0; i < 40; ++i) eye.lesions[i % 2].add(std::pow(random.uniform(), 12.F), 30);
    for (std::size_t step = 0; step < kSteps; ++step) eye.steps.push_back(random.normal(3));
    return eye;
  };
  for (const Question& line : {retinopathy(), retinopathy().at("moderate")}) {
    const StartingModel model = shipped_exam_model(DetectorSet::standard, line);
    const auto score = [&](const std::vector<PhotoEvidence>& eyes) {
      std::vector<EyePhotograph> photographs(eyes.size());
      std::ranges::transform(eyes, photographs.begin(),
                             [](const PhotoEvidence& eye) { return EyePhotograph{eye}; });
      const std::vector<float> features = exam_features(DetectorSet::standard, photographs);
      return model.score({features.size(), features})[0];
    };
    for (int trial = 0; trial < 100; ++trial) {
      const PhotoEvidence eye = random_eye();
      PhotoEvidence poorer = eye;
      poorer.quality /= 2;
      ASSERT_EQ(score({eye, poorer}), score({eye}));
      ASSERT_GE(score({eye, random_eye()}), score({eye}));
    }
  }
}

}  // namespace
}  // namespace saccade
