#include <set>

#include "extract/questions.h"
#include "research/experiment/transfer.h"
#include "tests/support/scratch.h"
#include "tests/support/site.h"

namespace saccade {
namespace {

TEST(Split, KeepsGroupsWholeAndThinsOnlyThePool) {
  Setting setting{.task = table_task(), .site = drawn_cases(1200, 0.4F, 2)};
  for (std::size_t& group : setting.site.groups) group /= 3;
  const Split plain = setting.split(0);
  setting.prevalence = 0.056;
  const Split thin = setting.split(0);
  EXPECT_EQ(plain.pool.size(), 600);
  EXPECT_EQ(thin.test.groups, plain.test.groups);
  EXPECT_NE(setting.split(1).test.groups, plain.test.groups);
  EXPECT_NEAR(static_cast<double>(thin.pool.suspects()) / static_cast<double>(thin.pool.size()), 0.056,
              0.002);
  const std::set<std::size_t> tested(plain.test.groups.begin(), plain.test.groups.end());
  for (const std::size_t group : plain.pool.groups) ASSERT_FALSE(tested.contains(group));
}

TEST(Labelled, CountsUngradableAsSuspectAndLeavesOutWhatDecidesNothing) {
  Task task = table_task(1);
  task.question = retinopathy().at("moderate");
  const std::array<Case, 4> cases{{{.features = {1}, .grade = Grade::ungradable()},
                                   {.features = {2}, .grade = Grade::binary(true, retinopathy())},
                                   {.features = {3}, .grade = Grade::exactly(1)},
                                   {.grade = Grade::exactly(4)}}};
  EXPECT_THAT(Labelled::from(cases, task).suspect, ElementsAre(true, false));
}

TEST(Curve, TellsNoEvidenceOfALossFromEvidenceOfNone) {
  ASSERT_EQ(paper_sizes().size(), 24);
  // With a standard error of 0.01, p is 0.00006, 0.028, 0.32 and 1. Bonferroni asks for 0.0125.
  saccade::Run run;
  for (const double loss : {0.04, 0.022, 0.01, 0.0})
    run.curve.push_back({.size = run.curve.size() + 1, .beside_whole = {-loss, 1e-4}});
  const Curve curve = Curve::of({}, {run, run});
  EXPECT_EQ(curve.first_not_worse->size.mean, 2);
  EXPECT_EQ(curve.first_close->size.mean, 4);
}

TEST(LearningCurves, EndAtTheWholePoolAndStopWhereItDoes) {
  const Setting setting{.task = table_task(), .site = drawn_cases(400, 0.3F, 2)};
  const std::vector<Arm> arms{{"u", {"knn", "uncertainty"}, 2, false}, {"r", {"knn", "random"}, 3, false}};
  for (const Curve& curve : learning_curves(setting, arms, paper_sizes(), [] {})) {
    ASSERT_EQ(curve.points.back().size.mean, 200);
    EXPECT_EQ(curve.runs.size(), curve.arm.runs);
    EXPECT_NEAR(curve.points.back().auc.mean, curve.whole_auc.mean, 1e-12);
    EXPECT_LT(curve.points.front().auc.mean, curve.whole_auc.mean);
  }
}

TEST(Transfer, ShowsTheLossFromASiteWhereDiseaseLooksDifferent) {
  const Setting setting{.task = table_task(), .site = drawn_cases(400, 0.3F, 3)};
  const std::vector<Reference> found = references(setting, drawn_cases(300, 0.5F, -3), {{"knn"}, 2}, [] {});
  ASSERT_EQ(found.size(), 3);
  EXPECT_GT(found[0].auc.mean, 0.95);
  EXPECT_GT(found[1].auc.mean, 0.95);
  EXPECT_LT(found[2].auc.mean, 0.5);
}

TEST(Transfer, CrossValidationLearnsNothingFromAPatientsOtherCases) {
  // Each patient has eight copies of one row, and a label that is noise.
  std::vector<std::uint32_t> copies(800);
  for (std::uint32_t i = 0; i < copies.size(); ++i) copies[i] = i / 8;
  const Setting setting{.task = table_task(), .site = drawn_cases(100, 0.5F, 0).at(copies)};
  EXPECT_LT(references(setting, {}, {{"knn"}, 2}, [] {})[1].auc.mean, 0.62);
}

}  // namespace
}  // namespace saccade
