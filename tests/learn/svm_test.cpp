#include "learn/learners/svm/svm.h"

#include <rapidcheck.h>

#include "learn/learners/svm/sigmoid.h"
#include "learn/measure/calibration.h"
#include "learn/model/model.h"
#include "tests/support/libsvm_peer.h"
#include "tests/support/scratch.h"
#include "tests/support/site.h"

namespace saccade {
namespace {

IncrementalSvm trained(const Labelled& cases, const SolverOptions& options, float suspect_cost = 1,
                       float normal_cost = 1) {
  IncrementalSvm svm(cases.features.width(), options);
  for (std::size_t i = 0; i < cases.size(); ++i)
    svm.add(cases.features[i], cases.suspect[i], cases.suspect[i] ? suspect_cost : normal_cost);
  EXPECT_TRUE(svm.solve().converged);
  return svm;
}

double auc_on(const Classifier& classifier, const Site& site, std::size_t first) {
  const std::vector<double> scores = score_all(classifier, site.pool.cases);
  std::vector<Scored> scored;
  for (std::size_t i = first; i < scores.size(); ++i) scored.push_back({scores[i], site.cases.suspect[i]});
  return auc(scored).value();
}

TEST(Svm, AgreesWithLibsvmForBothKernelsWithClassWeightsAndAnyCache) {
  const Labelled cases = drawn_cases(2500, 0.15F, 2);
  for (const Kernel kernel : {Kernel{0.4F}, Kernel{0}}) {
    LibsvmPeer peer(cases, kernel, 3, 0.5);
    peer.train();
    for (const std::size_t cache : {std::size_t{1} << 14U, std::size_t{1} << 26U}) {
      const IncrementalSvm svm = trained(cases, {kernel, 1e-3, cache}, 3, 0.5);
      EXPECT_NEAR(svm.dual_objective() / peer.dual_objective(), 1, 1e-4);
      EXPECT_GE(share_of_equal_signs(svm.function()(cases.features), peer.decisions(cases.size())), 0.999);
    }
  }
}

TEST(Svm, LosesNoPrecisionFarFromTheOrigin) {
  const Labelled near = drawn_cases(400, 0.3F, 2);
  Labelled far = near;
  for (std::size_t i = 0; i < far.size(); ++i) far.features[i][2] += 4096;
  EXPECT_NEAR(trained(far, {{0.5F}}).dual_objective() / trained(near, {{0.5F}}).dual_objective(), 1, 1e-3);
}

/// An SVM that is changed at random, and the cases that it should then stand for.
struct Changing {
  Random random;
  Labelled stock = drawn_cases(700, 0.3F, 2, random.bits());
  SolverOptions options{{random.chance(0.25F) ? 0 : random.log_uniform(0.05F, 2)}};
  float suspect_cost = random.log_uniform(0.2F, 20);
  IncrementalSvm svm{4, options};
  std::vector<std::uint32_t> alive;
  std::uint32_t added = 0;

  void change() {
    const std::size_t kind = alive.empty() ? 0 : random.below(3);
    if (kind == 0 && added < stock.size()) {
      svm.add(stock.features[added], stock.suspect[added], stock.suspect[added] ? suspect_cost : 1);
      alive.push_back(added++);
    } else if (kind == 1) {
      const std::uint32_t i = alive[random.below(alive.size())];
      stock.suspect[i] = !stock.suspect[i];
      svm.relabel(i, stock.suspect[i], stock.suspect[i] ? suspect_cost : 1);
    } else if (kind == 2 && alive.size() > 1 && random.chance(0.4F)) {
      std::swap(alive[random.below(alive.size())], alive.back());
      svm.remove(alive.back());
      alive.pop_back();
    }
  }
};

TEST(IncrementalSvm, MatchesTrainingFromScratchAfterAnyOrderOfAdditionsRelabellingsAndRemovals) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    Changing changing{Random(seed)};
    for (int round = 0; round < 6; ++round) {
      for (auto changes = static_cast<int>(changing.random.log_uniform(1, 400)); changes > 0; --changes)
        changing.change();
      RC_ASSERT(changing.svm.solve().converged);
    }
    const IncrementalSvm scratch =
        trained(changing.stock.at(changing.alive), changing.options, changing.suspect_cost);
    RC_ASSERT(std::abs(changing.svm.dual_objective() - scratch.dual_objective()) <=
              1e-3 * scratch.dual_objective() + 1e-9);
    const std::vector<double> grown = changing.svm.function()(changing.stock.features);
    const std::vector<double> fresh = scratch.function()(changing.stock.features);
    for (const std::uint32_t i : changing.alive) {
      RC_ASSERT(std::abs(grown[i] - fresh[i]) < 0.05);
      RC_ASSERT(std::abs(grown[i] - changing.svm.decision(i)) < 1e-3);
    }
  }));
}

TEST(Svm, EndsOnTwinsWithOppositeGradesAndOnOneClass) {
  Labelled cases = drawn_cases(2000, 0.4F, 0);
  cases.features = Rows(4, 2000);
  EXPECT_NEAR(trained(cases, {{1}}, 1e6F, 1e6F).dual_objective(), 2e6 * static_cast<double>(cases.suspects()),
              1e3);
  EXPECT_THAT(trained(drawn_cases(9, 0, 0), {{1}}).function()(Rows(4, 1)), ElementsAre(-1));
  EXPECT_THAT(trained(drawn_cases(9, 1, 0), {{0}}).function()(Rows(4, 1)), ElementsAre(1));
}

TEST(Svm, SaysSoWhenItGivesUp) {
  const Labelled cases = drawn_cases(1000, 0.5F, 0);
  IncrementalSvm svm(4, {.kernel = {0}, .most_steps = 2000});
  for (std::size_t i = 0; i < cases.size(); ++i) svm.add(cases.features[i], cases.suspect[i], 1e5F);
  EXPECT_FALSE(svm.solve().converged);
}

TEST(Sigmoid, NeverTurnsTheRankingRound) {
  const std::vector<float> weights(4, 1000);
  EXPECT_GT(Sigmoid::fit(std::vector{-1.F, -1.F, 1.F, 1.F}, std::vector{1.F, 1.F, 0.F, 0.F}, weights).slope,
            0);
}

TEST(SvmLearners, StayCalibratedAndTheWorkingSetKeepsUpOnAFractionOfTheCases) {
  std::map<std::string, Fit> fits;
  for (const char* learner : {"svm", "svm-working-set"}) {
    const Site site(drawn_cases(6000, 0.1F, 3), {learner});
    site.trainer.retune(site.first(500));
    for (std::size_t count = 500; count <= 3000; count += 500)
      fits[learner] = site.trainer.advance(site.first(count));
    const std::vector<double> scores = score_all(*fits[learner].classifier, site.pool.cases);
    std::vector<Scored> test;
    for (std::size_t i = 3000; i < 6000; ++i) test.push_back({scores[i], site.cases.suspect[i]});
    EXPECT_LT(calibration_error(test), 0.025) << learner;
    EXPECT_GT(auc(test), 0.96) << learner;
  }
  EXPECT_LT(fits["svm-working-set"].facts["cases_kept"], 1000);
}

TEST(ExactLearner, ResumesThroughItsStoredMemoryToWhereAFreshFitEnds) {
  Site site(drawn_cases(900, 0.2F, 2), {"svm"});
  site.trainer.retune(site.first(500));
  site.trainer.advance(site.first(500));
  site.tuning = Tuning::parse(site.tuning.serialise());
  ASSERT_EQ(site.tuning.memory.keys.size(), 500);
  std::vector<Example> changed = site.first(900);
  changed.erase(changed.begin(), changed.begin() + 50);
  for (std::size_t i = 0; i < 10; ++i) changed[i].suspect = !changed[i].suspect;
  const double resumed = site.trainer.advance(changed).facts.at("dual_objective");
  site.tuning.memory = {};
  EXPECT_NEAR(resumed / site.trainer.fit(changed).facts.at("dual_objective"), 1, 1e-4);
}

TEST(WorkingSetLearner, TakesABatchWithNoPositiveAndCountsASingleCorrectionAtOnce) {
  Site site(drawn_cases(800, 0.3F, 4), {"svm-working-set"});
  std::vector<Example> examples;
  for (const Example& example : site.first(400)) {
    if (!example.suspect) examples.push_back(example);
  }
  site.trainer.retune(examples);
  EXPECT_LT(score_all(*site.trainer.advance(examples).classifier, site.pool.cases)[0], 0.1);
  examples = site.first(400);
  site.trainer.retune(examples);
  const Fit before = site.trainer.advance(examples);
  EXPECT_GT(auc_on(*before.classifier, site, 400), 0.98);

  const std::vector<double> scores = score_all(*before.classifier, site.pool.cases);
  const auto surest =
      static_cast<std::uint32_t>(std::max_element(scores.begin() + 400, scores.end()) - scores.begin());
  examples.push_back({surest, false});
  const Fit after = site.trainer.advance(examples);
  EXPECT_EQ(site.tuning.memory.kept.back(), 1);
  EXPECT_LT(site.tuning.memory.beta.back(), 0);
  EXPECT_LT(score_all(*after.classifier, site.pool.cases)[surest], scores[surest]);
}

}  // namespace
}  // namespace saccade
