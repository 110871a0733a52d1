#include <set>

#include "learn/query/active_learner.h"
#include "learn/query/stopping.h"
#include "tests/support/scratch.h"
#include "tests/support/site.h"

namespace saccade {
namespace {

std::vector<Example> grade(const Site& site, std::size_t count, std::size_t batch) {
  ActiveLearner learner(site.trainer);
  while (learner.examples().size() < count) {
    for (const std::uint32_t place : learner.next(batch)) learner.learn(place, site.cases.suspect[place]);
  }
  return learner.examples();
}

Stage stage_after(const Site& site, std::span<const Example> examples) {
  return outlook_of(site.trainer, examples, fit_site_model(site.trainer, examples)).stage;
}

TEST(Disagreement, IsTheMeanDivergenceFromTheConsensus) {
  const auto divergence = [](double p, double q) {
    return p * std::log(p / q) + (1 - p) * std::log((1 - p) / (1 - q));
  };
  EXPECT_NEAR(disagreement(std::array{0.2, 0.3, 0.7}),
              (divergence(0.2, 0.4) + divergence(0.3, 0.4) + divergence(0.7, 0.4)) / 3, 1e-12);
  EXPECT_NEAR(disagreement(std::array{0.0, 1.0}), std::log(2), 1e-12);
  EXPECT_EQ(disagreement(std::array{0.1, 0.1, 0.1}), 0);
}

TEST(PaperStrategies, StartFromTheSameTenRandomCasesWhichTheSeedChanges) {
  const auto start = [](const char* strategy, std::uint64_t seed) {
    std::vector<std::uint32_t> places;
    for (const Example& example :
         grade(Site(drawn_cases(500, 0.3F, 2), {"knn", strategy, {}, 0.9, seed}), 10, 1))
      places.push_back(example.place);
    return places;
  };
  EXPECT_EQ(start("uncertainty", 1), start("random", 1));
  EXPECT_EQ(start("bagging", 1), start("random", 1));
  EXPECT_NE(start("random", 2), start("random", 1));
}

TEST(Uncertainty, AsksWhereTheFittedModelIsNearestToAHalf) {
  for (const std::string& learner : learner_names()) {
    const Site site(drawn_cases(400, 0.3F, 2), {learner, "uncertainty"});
    const std::uint32_t asked = ActiveLearner(site.trainer, site.first(50)).next(1).front();
    const std::vector<double> scores =
        score_all(*site.trainer.fit(site.first(50)).classifier, site.pool.cases);
    for (std::size_t i = 50; i < 400; ++i)
      ASSERT_LE(std::abs(scores[asked] - 0.5), std::abs(scores[i] - 0.5) + 1e-4) << learner;
  }
}

TEST(Strategies, ThePapersTwoFindMoreOfARareClassThanChance) {
  const auto found = [](const char* strategy) {
    std::size_t suspects = 0;
    for (std::uint64_t seed = 0; seed < 5; ++seed)
      suspects +=
          ClassCounts(grade(Site(drawn_cases(1500, 0.056F, 3), {"knn", strategy, {}, 0.9, seed}), 150, 1))
              .suspect;
    return suspects;
  };
  EXPECT_GT(found("uncertainty"), 3 * found("random"));
  EXPECT_GT(found("bagging"), 2 * found("random"));
}

TEST(Strategies, AskForEachCaseOnceInAnOrderThatALongerBatchContinues) {
  for (const std::string& learner : learner_names()) {
    for (const std::string& strategy : strategy_names()) {
      for (const float prevalence : {0.F, 0.3F}) {
        Labelled cases = drawn_cases(80, prevalence, 2);
        cases.gradable[33] = false;
        for (std::size_t i = 60; i < 80; ++i) std::ranges::copy(cases.features[0], cases.features[i].begin());
        const Site site(cases, {learner, strategy});
        const std::vector<std::uint32_t> all = ActiveLearner(site.trainer, site.first(20)).next(1000);
        ASSERT_EQ(all.size(), 60) << learner << ' ' << strategy;
        EXPECT_EQ(std::set(all.begin(), all.end()).size(), 60);
        EXPECT_EQ(all.back(), 33);
        EXPECT_EQ(ActiveLearner(site.trainer, site.first(20)).next(7),
                  std::vector(all.begin(), all.begin() + 7));
      }
    }
  }
}

TEST(Varied, FillsABatchWithDifferentCasesWhereUncertaintyTakesNearTwins) {
  const Labelled originals = drawn_cases(300, 0.3F, 2);
  std::vector<std::uint32_t> copies(6000);
  for (std::uint32_t i = 0; i < copies.size(); ++i) copies[i] = i % 300;
  Labelled cases = originals.at(copies);
  Random random(1);
  for (std::size_t i = 0; i < cases.size(); ++i) cases.features[i][3] += random.normal(1e-3F);
  const auto different = [&](const char* strategy) {
    const Site site(cases, {"", strategy});
    std::set<std::uint32_t> kinds;
    for (const std::uint32_t place : ActiveLearner(site.trainer, site.first(40)).next(20))
      kinds.insert(place % 300);
    return kinds.size();
  };
  EXPECT_LE(different("uncertainty"), 3);
  EXPECT_GE(different("varied"), 19);
}

TEST(Varied, FindsAClassOfOneInTwoHundredWithinTwentyGrades) {
  for (std::uint64_t seed = 0; seed < 10; ++seed)
    EXPECT_GT(ClassCounts(grade(Site(drawn_cases(4000, 0.005F, 4, seed), {.seed = seed}), 20, 10)).suspect,
              0);
}

TEST(Stopping, WaitsForEnoughGradesAndThenSettles) {
  const Site site(drawn_cases(2000, 0.2F, 3));
  const std::vector<Example> examples = grade(site, 400, 50);
  EXPECT_EQ(stage_after(site, std::span(examples).first(100)), Stage::few_grades);
  EXPECT_EQ(stage_after(site, examples), Stage::settled);
}

TEST(Stopping, NeverSettlesOnAModelThatFindsNothingOrKnowsNothing) {
  for (const std::string& learner : learner_names()) {
    const Site healthy(drawn_cases(800, 0.005F, 0), {learner});
    EXPECT_EQ(stage_after(healthy, healthy.first(600)), Stage::few_of_a_class) << learner;
    const Site noise(drawn_cases(800, 0.1F, 0), {learner});
    EXPECT_EQ(stage_after(noise, noise.first(600)), Stage::no_signal) << learner;
  }
}

TEST(Stopping, GoesOnWhileLaterGradesShowANewKindOfDisease) {
  Labelled cases = drawn_cases(1500, 0.1F, 4);
  for (std::size_t i = 200; i < cases.size(); i += 10) {
    cases.suspect[i] = true;
    std::ranges::copy(std::array{-2.F, -2.F, 4.F}, cases.features[i].begin());
  }
  const Site site(cases);
  EXPECT_EQ(stage_after(site, site.first(400)), Stage::improving);
}

}  // namespace
}  // namespace saccade
