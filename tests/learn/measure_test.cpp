#include <rapidcheck.h>

#include "base/random.h"
#include "learn/measure/calibration.h"
#include "learn/measure/performance.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

/// The ratings of Hanley and McNeil (1982), table I.
std::vector<Scored> rated_scans() {
  const std::array normal{33, 6, 6, 11, 2}, abnormal{3, 2, 2, 11, 33};
  std::vector<Scored> cases;
  for (int rating = 0; rating < 5; ++rating) {
    cases.insert(cases.end(), normal[rating], {1.0 * rating, false});
    cases.insert(cases.end(), abnormal[rating], {1.0 * rating, true});
  }
  return cases;
}

TEST(Auc, IsTheShareOfRightlyRankedPairsAndTheAreaUnderTheCurve) {
  EXPECT_TRUE(rc::check([](const std::vector<std::pair<std::uint8_t, bool>>& drawn) {
    std::vector<Scored> cases{{1, true}, {2, false}};
    for (const auto& [score, positive] : drawn) cases.push_back({1.0 * (score % 7), positive});
    double right = 0;
    double pairs = 0;
    for (const Scored& sick : cases) {
      for (const Scored& well : cases) {
        if (!sick.positive || well.positive) continue;
        pairs += 1;
        right += (sick.score > well.score ? 0.5 : 0) + (sick.score >= well.score ? 0.5 : 0);
      }
    }
    const std::vector<RocPoint> curve = roc_curve(cases);
    double area = 0;
    for (std::size_t i = 1; i < curve.size(); ++i) {
      area += (curve[i].false_positive_rate - curve[i - 1].false_positive_rate) *
              (curve[i].sensitivity + curve[i - 1].sensitivity) / 2;
    }
    RC_ASSERT(std::abs(auc(cases).value() - right / pairs) < 1e-12);
    RC_ASSERT(std::abs(area - right / pairs) < 1e-12);
  }));
}

TEST(Auc, MatchesTheKnownAreaAndStandardErrorOfARatingTable) {
  const Interval found = auc_interval(rated_scans()).value();
  EXPECT_NEAR(found.estimate, 0.893, 0.0005);
  const auto logit = [](double p) { return std::log(p / (1 - p)); };
  const double error =
      (logit(found.high) - logit(found.low)) / (2 * 1.96) * found.estimate * (1 - found.estimate);
  EXPECT_NEAR(error, 0.0307, 0.0001);
}

TEST(Auc, IntervalsCoverTheTruthNineteenTimesInTwenty) {
  Random random(1);
  const double truth = std::erfc(-1.5 / 2) / 2;  // of unit normals 1.5 apart
  int covered = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::vector<Scored> cases(150);
    for (int i = 0; i < 150; ++i) cases[i] = {random.normal() + (i < 30 ? 1.5 : 0), i < 30};
    const Interval found = auc_interval(cases).value();
    covered += found.low <= truth && truth <= found.high ? 1 : 0;
  }
  EXPECT_NEAR(covered, 950, 22);
}

TEST(Auc, ClaimsNoCertaintyFromAFewPerfectCases) {
  const std::vector<Scored> cases{{0, false}, {1, false}, {2, true}, {3, true}};
  EXPECT_LT(auc_interval(cases)->low, 0.5);
  EXPECT_FALSE(auc_interval(std::span(cases).first(2)));
}

/// Frames of patients whose disease shows more or less plainly. The true AUC is that of normals `gap` apart.
std::optional<Interval> auc_of_patients(std::size_t patients, double gap, Random& random) {
  std::vector<Scored> cases;
  std::vector<std::size_t> groups;
  for (std::size_t patient = 0; patient < patients; ++patient) {
    const std::array own{random.normal(0.6F), random.normal(0.6F)};
    for (int i = 0; i < 60; ++i)
      cases.push_back({own[i % 2] + random.normal(0.8F) + gap * (i % 2), i % 2 == 1});
    groups.resize(cases.size(), patient);
  }
  return auc_interval(cases, groups);
}

TEST(Auc, ManyFramesOfTwoPatientsProveLittle) {
  Random random(1);
  for (const double gap : {3.5, 4.0, 50.0}) EXPECT_LT(auc_of_patients(2, gap, random)->low, 0.6) << gap;
}

TEST(Auc, IntervalsOfFewPatientsCoverTheTruth) {
  Random random(1);
  const double truth = std::erfc(-2.0 / 2) / 2;
  for (const std::size_t patients : {2, 5, 12, 40}) {
    int covered = 0;
    for (int trial = 0; trial < 1000; ++trial) {
      const Interval found = auc_of_patients(patients, 2, random).value();
      covered += found.low <= truth && truth <= found.high ? 1 : 0;
    }
    EXPECT_GE(covered, 920) << patients;
  }
}

TEST(Auc, WithFractionalClassesMatchesScikitLearn) {
  // roc_auc_score, with each case entered once for each class and weighted.
  const std::vector<std::array<double, 2>> classes{
      {0.1, 0.9}, {0.5, 0.5}, {0.2, 0.8}, {1.5, 0.5}, {0.9, 0.1}};
  EXPECT_NEAR(expected_auc(std::vector{0.1, 0.4, 0.4, 0.7, 0.9}, classes), 0.8125, 1e-12);
}

TEST(AveragePrecision, MatchesScikitLearnsExampleAndTakesTiesTogether) {
  EXPECT_NEAR(average_precision(std::vector<Scored>{{0.1, false}, {0.4, false}, {0.35, true}, {0.8, true}}),
              0.8333, 1e-4);
  EXPECT_EQ(average_precision(std::vector<Scored>{{1, true}, {1, false}, {1, false}, {1, false}}), 0.25);
}

TEST(PairedDeLong, BesideAConstantScoreHasThePublishedStandardError) {
  std::vector<Scored> constant = rated_scans();
  for (Scored& one : constant) one.score = 0;
  const AucDifference gap = auc_difference(rated_scans(), constant);
  EXPECT_NEAR(gap.difference, 0.393, 0.0005);
  EXPECT_NEAR(std::sqrt(gap.variance), 0.0307, 0.0001);
  EXPECT_EQ(auc_difference(constant, constant).p_value(), 1);
}

TEST(PairedDeLong, RejectsOneTrueNullInTwenty) {
  Random random(2);
  int rejected = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::vector<Scored> one, other;
    for (int i = 0; i < 200; ++i) {
      const double shared = random.normal() + (i < 50 ? 1.0 : 0.0);
      one.push_back({shared + random.normal(0.4F), i < 50});
      other.push_back({shared + random.normal(0.4F), i < 50});
    }
    rejected += auc_difference(one, other).p_value() < 0.05 ? 1 : 0;
  }
  EXPECT_NEAR(rejected, 50, 22);
}

TEST(Calibration, ErrorsInOppositeDirectionsDoNotCancel) {
  const std::vector<Scored> cases{{0.5, true}, {0.5, false}, {1, false}, {0.2, true}};
  EXPECT_EQ(calibration_error(std::span(cases).first(2)), 0);
  EXPECT_DOUBLE_EQ(calibration_error(cases), (1 + 0.8) / 4);
}

TEST(Proportion, MatchesExactBinomialLimits) {
  EXPECT_NEAR(proportion_interval(81, 263)->low, 0.2527, 1e-4);  // Newcombe (1998)
  EXPECT_NEAR(proportion_interval(81, 263)->high, 0.3676, 1e-4);
  EXPECT_EQ(proportion_interval(0, 20)->low, 0);
  EXPECT_NEAR(proportion_interval(0, 20)->high, 1 - std::pow(0.025, 1.0 / 20), 1e-9);
  EXPECT_FALSE(proportion_interval(0, 0));
}

TEST(Proportion, OfGroupsMatchesKornAndGraubardsFormula) {
  std::vector<Trial> trials;
  for (std::size_t group = 0; const int successes : {20, 18, 11, 19, 7}) {
    for (int i = 0; i < 20; ++i) trials.push_back({i < successes, group});
    ++group;
  }
  // v = 5/4 * 130 / 100^2, so 11.54 trials, and 5.893 after (t(99) / t(4))^2. The limits are SciPy's.
  EXPECT_NEAR(proportion_interval(trials)->low, 0.2824, 1e-4);
  EXPECT_NEAR(proportion_interval(trials)->high, 0.9821, 1e-4);
}

TEST(Performance, CopiesOfAPatientDoNotNarrowAnyInterval) {
  std::vector<Outcome> once, thrice;
  for (const Scored& scan : rated_scans()) {
    once.push_back({scan.score, scan.score >= 3, true, scan.positive, std::to_string(once.size())});
    thrice.insert(thrice.end(), 3, once.back());
  }
  const Performance plain = measure_performance(once);
  const Performance copied = measure_performance(thrice);
  for (const auto figure : {&Performance::auc, &Performance::sensitivity, &Performance::specificity,
                            &Performance::ungradable_rate}) {
    EXPECT_NEAR((plain.*figure)->low, (copied.*figure)->low, 1e-9);
    EXPECT_NEAR((plain.*figure)->high, (copied.*figure)->high, 1e-9);
  }
}

TEST(Performance, AnUnscoredHealthyCaseCountsAgainstTheScreening) {
  const std::vector<Outcome> outcomes{{0.9, true, true, true, "a"},
                                      {0.1, false, true, false, "b"},
                                      {std::nullopt, true, false, false, "c"},
                                      {0.5, true, true, std::nullopt, "d"}};
  const Performance figures = measure_performance(outcomes);
  EXPECT_EQ(figures.auc->estimate, 0.5);
  EXPECT_EQ(figures.sensitivity->estimate, 1);
  EXPECT_EQ(figures.specificity->estimate, 0.5);
  EXPECT_EQ(figures.ungradable_rate->estimate, 0.25);
}

}  // namespace
}  // namespace saccade
