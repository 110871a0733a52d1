#include "base/random.h"
#include "learn/learners/condense.h"
#include "learn/learners/knn.h"
#include "learn/learners/logistic.h"
#include "learn/learners/odds.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

struct Sample {
  Rows rows{2};
  std::vector<float> labels;
};

/// Labels drawn from p = sigmoid(2 x - y + 0.5).
Sample logistic_sample(int count, std::uint64_t seed) {
  Random random(seed);
  Sample sample;
  for (int i = 0; i < count; ++i) {
    const std::array row{random.normal(), random.normal()};
    sample.rows.append(row);
    sample.labels.push_back(random.chance(sigmoid(2 * row[0] - row[1] + 0.5F)) ? 1 : 0);
  }
  return sample;
}

TEST(Scaling, StandardisesAndZeroesAConstantColumn) {
  const Rows rows(2, {1, 0.1F, 3, 0.1F});
  const Rows scaled = Scaling::standardising(rows).apply(rows);
  EXPECT_THAT(scaled.values(), ElementsAre(-1, 0, 1, 0));
}

TEST(Knn, TakesTheSquareRootOfNNeighboursByDefault) {
  const Knn knn({{0}, {1}}, Rows(1, {0, 1, 2, 3, 4, 5, 6, 7, 8}), {0, 0, 1, 0, 0, 0, 1, 1, 1});
  EXPECT_EQ(knn.k(), 3);
  EXPECT_THAT(knn.predict(Rows(1, {1, 4, 8})), ElementsAre(1.F / 3, 0, 1));
}

TEST(Knn, ARowsAnswerDoesNotDependOnTheRowBefore) {
  const Sample sample = logistic_sample(500, 4);
  const Knn knn({{0, 0}, {1, 1}}, sample.rows, sample.labels, {.k = 7, .tapered = true});
  Rows path(2);
  for (int i = 0; i < 600; ++i) path.append(std::array{0.01F * static_cast<float>(i - i % 2) - 3, 0.5F});
  const std::vector<float> together = knn.predict(path);
  for (std::size_t i = 0; i < path.size(); ++i)
    ASSERT_EQ(together[i], knn.predict(Rows(2, {path[i][0], path[i][1]}))[0]);
}

TEST(Knn, TaperedVotesChangeSmoothlyWhereNeighboursSwap) {
  const Knn knn({{0}, {1}}, Rows(1, {-1, 0, 1}), {0, 0.5F, 1}, {.k = 2, .tapered = true});
  const std::vector<float> votes = knn.predict(Rows(1, {-0.001F, 0.001F}));
  EXPECT_NEAR(votes[0], votes[1], 1e-4);
}

TEST(Condense, AFewPrototypesPredictTheTruePosterior) {
  const Sample sample = logistic_sample(20'000, 1);
  const Prototypes prototypes = condense(sample.rows, sample.labels, {.prototypes = 100});
  EXPECT_LE(prototypes.targets.size(), 100);
  const Knn knn({{0, 0}, {1, 1}}, prototypes.centres, prototypes.targets, {.k = 5, .tapered = true});
  for (const float x : {-1.F, 0.F, 1.F})
    EXPECT_NEAR(knn.predict(Rows(2, {x, 0}))[0], sigmoid(2 * x + 0.5F), 0.07);
}

TEST(Logistic, RecoversTheWeightsThatMadeTheLabels) {
  const Sample sample = logistic_sample(20'000, 2);
  const Logistic model = Logistic::fit(sample.rows, sample.labels);
  EXPECT_NEAR(model.w[0], 2, 0.1);
  EXPECT_NEAR(model.w[1], -1, 0.1);
  EXPECT_NEAR(model.b, 0.5, 0.1);
}

TEST(Logistic, AWeightHeldToTheWrongSignActsAsIfItsColumnWereAbsent) {
  Sample sample = logistic_sample(2000, 3);
  const Logistic held = Logistic::fit(sample.rows, sample.labels, {.signs = {1, 1}});
  for (std::size_t i = 0; i < sample.rows.size(); ++i) sample.rows[i][1] = 0;
  EXPECT_EQ(held.w[1], 0);
  EXPECT_NEAR(held.w[0], Logistic::fit(sample.rows, sample.labels).w[0], 1e-4);
}

TEST(Logistic, StaysFiniteWithOneClass) {
  const Logistic model = Logistic::fit(Rows(1, {1, 2, 3}), std::array{0.F, 0.F, 0.F});
  EXPECT_LT(model.probability(std::array{2.F}), 0.01);
}

TEST(Weights, RefusesAFileThatIsCutShortAndNamesAMissingEntry) {
  Weights weights;
  weights.put("a", std::array{1.5F, -2.F});
  const std::string bytes = weights.serialise();
  EXPECT_THAT(Weights::parse(bytes).array("a"), ElementsAre(1.5F, -2.F));
  EXPECT_THAT(error_of([&] { Weights::parse(bytes.substr(0, bytes.size() - 3)); }),
              HasSubstr("not a weights file"));
  EXPECT_THAT(error_of([&] { return weights.number("b"); }), HasSubstr("\"b\""));
}

}  // namespace
}  // namespace saccade
