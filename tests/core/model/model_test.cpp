#include "core/model/decide.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

Model rising_model() { return {false, Logistic{{1}, 0}, 0.5F}; }

TEST(Model, ScoresTheSameAfterSaving) {
  const Knn knn({{0}, {2}}, Rows(1, {0, 1, 2, 6}), {0, 1, 0, 1});
  const Rows rows(1, {-1, 0.4F, 30});
  for (const Model& model : {rising_model(), Model(true, knn, 0.25F)}) {
    Weights weights;
    model.save(weights, "any");
    const Model loaded = Model::load(Weights::parse(weights.serialise()), "any");
    EXPECT_EQ(loaded.score(rows), model.score(rows));
    EXPECT_EQ(loaded.threshold(), model.threshold());
  }
}

TEST(Decide, RefersFromTheThresholdOn) {
  EXPECT_FALSE(decide({.features = {-0.01F}}, rising_model()).suspect);
  EXPECT_TRUE(decide({.features = {0}}, rising_model()).suspect);
}

TEST(Decide, NeverClearsWhatCouldNotBeReadOrGraded) {
  for (const Status status : {Status::ungradable, Status::unreadable}) {
    const Verdict verdict = decide({.status = status, .features = {-9}}, rising_model());
    EXPECT_TRUE(verdict.suspect);
    EXPECT_LT(verdict.score, 0.01);
    EXPECT_EQ(verdict.reason, name_of(status));
  }
  EXPECT_TRUE(decide({}, rising_model()).suspect);
  EXPECT_TRUE(decide({.features = {NAN}}, rising_model()).suspect);
}

TEST(Decide, IgnoresAGradeThatCameAlong) {
  EXPECT_FALSE(decide({.features = {-9}, .grade = Grade::exactly(4)}, rising_model()).suspect);
}

}  // namespace
}  // namespace saccade
