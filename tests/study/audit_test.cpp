#include "study/audit/audit.h"

#include "extract/questions.h"
#include "learn/measure/agreement.h"
#include "learn/model/drift.h"
#include "study/grading/standing.h"
#include "study/grading/worklist.h"
#include "tests/support/scratch.h"
#include "tests/support/simulated_audit.h"
#include "tests/support/site.h"

namespace saccade {
namespace {

TEST(Audit, IntervalsCoverThePopulation) {
  const Labelled drawn = drawn_cases(3000, 0.2F, 2);
  std::vector<Case> population;
  for (std::size_t i = 0; i < drawn.size(); ++i) {
    population.push_back({.group = std::to_string(i),
                          .features = std::vector(drawn.features[i].begin(), drawn.features[i].end()),
                          .grade = Grade::binary(drawn.suspect[i], retinopathy())});
  }
  const Scratch scratch;

  int covered = 0;
  for (int seed = 0; seed < 40; ++seed) {
    const auto [audit, truth] =
        simulate_audit(population, table_task().profile, {1000, 40, 150}, seed, scratch / "s");
    ASSERT_EQ(audit.figures.cases, 150);
    ASSERT_LT(audit.figures.specificity->high - audit.figures.specificity->low, 0.2);
    for (const auto figure : {&Performance::sensitivity, &Performance::specificity})
      covered += covers(audit.figures.*figure, truth.*figure) ? 1 : 0;
  }
  EXPECT_GE(covered, 74);
}

TEST(Audit, ManyFramesOfFewVideosProveLittle) {
  std::vector<Trial> trials;
  for (std::size_t i = 0; i < 2000; ++i) trials.push_back({i % 20 > 1, i % 2});
  EXPECT_LT(proportion_interval(trials)->low, 0.8);
  for (Trial& trial : trials) trial.group = 0;
  EXPECT_LT(proportion_interval(trials)->low, 0.1);
}

TEST(Audit, ElevenEasyPositivesDoNotProveANearlyPerfectAuc) {
  const Interval few = widened_for_few({0.99, 0.98, 0.995}, 11, 489);
  EXPECT_NEAR(few.low, 0.89, 1e-3);  // by hand, the variance there is 0.0026
  EXPECT_GT(few.high, 0.995);
  EXPECT_EQ(widened_for_few({0.9, 0.8, 0.95}, 5000, 5000).low, 0.8);
}

std::vector<Rating> ratings_from(const std::vector<std::vector<int>>& counts) {
  std::vector<Rating> ratings;
  for (int a = 0; a < std::ssize(counts); ++a) {
    for (int b = 0; b < std::ssize(counts); ++b) ratings.insert(ratings.end(), counts[a][b], {a, b});
  }
  return ratings;
}

TEST(Kappa, MatchesTheTextbookFormulas) {
  // By hand: agreement 0.7, by chance 0.5; the variance of Fleiss et al. is 0.2016 / (50 * 0.25).
  const Interval plain = kappa(ratings_from({{20, 5}, {10, 15}})).value();
  EXPECT_NEAR(plain.estimate, 0.4, 1e-12);
  EXPECT_NEAR(plain.high - plain.estimate, 1.959964 * std::sqrt(0.016128), 1e-6);
  // Squared gaps: 10 / 30 seen, and 4 / 3 by chance.
  EXPECT_NEAR(kappa(ratings_from({{8, 1, 1}, {1, 9, 0}, {1, 0, 9}}))->estimate, 0.75, 1e-12);
}

TEST(Kappa, FewCasesInPerfectAgreementProveLittle) {
  const Interval perfect = kappa(ratings_from({{5, 0}, {0, 5}})).value();
  EXPECT_EQ(perfect.estimate, 1);
  EXPECT_LT(perfect.low, 0.5);
  EXPECT_FALSE(kappa(ratings_from({{9}})));
  EXPECT_FALSE(kappa({}));
}

TEST(Standing, TheHigherGradeHoldsUntilADisputeIsSettled) {
  const Asking second{Purpose::second};
  std::vector<GradeRecord> log{{.grade = Grade::exactly(2), .grader = "a", .number = 1},
                               {.grade = Grade::exactly(0), .grader = "b", .asked = second, .number = 2}};
  EXPECT_TRUE(Standing(log).disputed);
  EXPECT_EQ(Standing(log).grade, Grade::exactly(2));
  log.push_back({.grade = Grade::exactly(1), .grader = "c", .number = 3});
  EXPECT_FALSE(Standing(log).disputed);
  EXPECT_EQ(Standing(log).grade, Grade::exactly(1));
  log.push_back({.number = 4, .undoes = 3});
  EXPECT_TRUE(Standing(log).disputed);
  log.push_back({.number = 5, .undoes = 1});
  EXPECT_FALSE(Standing(log).disputed);
  EXPECT_EQ(Standing(log).grade, Grade::exactly(0));
  log.push_back({.grade = Grade::ungradable(), .grader = "a", .asked = second, .number = 6});
  EXPECT_EQ(Standing(log).grade, Grade::ungradable());
}

GroupedRows grouped(const Labelled& cases, std::size_t first_group, float spread = 1) {
  GroupedRows rows{cases.features, {}};
  for (std::size_t i = 0; i < cases.size(); ++i) {
    rows.groups.push_back(first_group + i);
    rows.rows[i][2] *= spread;
  }
  return rows;
}

TEST(Drift, SeesAChangeOfSpreadButNotChanceOrMoreDisease) {
  const GroupedRows earlier = grouped(drawn_cases(500, 0.1F, 3), 0);
  for (int seed = 2; seed < 42; ++seed)
    EXPECT_FALSE(drift_between(earlier, grouped(drawn_cases(18 + seed, 0.25F, 3, seed), 1000))->marked());
  const Drift drift = drift_between(earlier, grouped(drawn_cases(100, 0.1F, 3, 2), 1000, 0.1F)).value();
  EXPECT_TRUE(drift.marked());
  EXPECT_THAT(drift.columns, ElementsAre(2));
  EXPECT_FALSE(drift_between(earlier, grouped(drawn_cases(19, 0.1F, 3, 2), 1000, 0.1F)));
}

TEST(Worklist, JoinsFramesAcrossTheEventGapAndCutsLongRuns) {
  std::vector<Screened> cases;
  for (std::uint32_t number = 0; number < 70; ++number) {
    if (number < 5 || number >= 10) cases.push_back({number, {"", 0.9}, {}, Frame{"v", number}});
  }
  const auto sizes = [&](std::uint32_t gap) {
    std::vector<std::size_t> found;
    for (const ReviewItem& item : worklist_of(cases, {}, 0, gap).open) found.push_back(item.places.size());
    return found;
  };
  EXPECT_THAT(sizes(4), ElementsAre(5, 24, 24, 12));
  EXPECT_THAT(sizes(5), ElementsAre(24, 24, 17));
}

TEST(Worklist, HasEveryReferredCaseInOrderAndATwentiethOfTheOthers) {
  std::vector<Screened> cases;
  cases.reserve(10'000);
  for (int i = 0; i < 10'000; ++i) cases.push_back({i, {std::to_string(i), i / 1e4, i >= 8000}});
  cases[5].opinion = {"5", std::nullopt, true, Status::unreadable};
  cases[9000].grade = Grade::exactly(0);
  const Worklist list = worklist_of(cases, {9999}, 0, 2);
  std::vector<std::uint32_t> referred;
  std::size_t early_checks = 0;
  for (const ReviewItem& item : list.open) {
    if (cases[item.peak].opinion.suspect) referred.push_back(item.peak);
    early_checks += !cases[item.peak].opinion.suspect && referred.size() < 1000 ? 1 : 0;
  }
  EXPECT_EQ(referred.size(), 1999);
  EXPECT_EQ(referred.front(), 5);
  EXPECT_TRUE(std::is_sorted(referred.rbegin(), referred.rend() - 1));
  EXPECT_NEAR(list.open.size() - referred.size(), 400, 60);
  EXPECT_NEAR(early_checks, 220, 40);
  EXPECT_EQ(list.decided.at(0).peak, 9000);
  EXPECT_THAT(list.withheld, ElementsAre(9999));
}

}  // namespace
}  // namespace saccade
