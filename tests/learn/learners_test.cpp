#include <rapidcheck.h>

#include <numeric>

#include "learn/learners/logistic.h"
#include "learn/learners/neighbour_lists.h"
#include "learn/learners/odds.h"
#include "learn/measure/roc.h"
#include "learn/model/model.h"
#include "tests/support/scratch.h"
#include "tests/support/site.h"

namespace saccade {
namespace {

/// Sorts all copies of all examples by distance, the earlier first among equals, and counts the first k.
double plain_vote(const Rows& pool, std::uint32_t place, std::span<const Example> examples,
                  std::span<const std::uint32_t> copies) {
  std::vector<std::pair<float, std::size_t>> order;
  for (std::size_t i = 0; i < examples.size(); ++i)
    order.insert(order.end(), copies[i], {squared_distance(pool[place], pool[examples[i].place]), i});
  std::ranges::sort(order);
  const long k = std::lround(std::sqrt(examples.size()));
  return static_cast<double>(
             std::count_if(order.begin(), order.begin() + k,
                           [&](const auto& entry) { return examples[entry.second].suspect; })) /
         static_cast<double>(k);
}

/// Half of them put all their copies on a few examples, which runs off the end of the lists.
Bootstraps draw_bootstraps(std::size_t examples, Random& random) {
  Bootstraps bootstraps;
  for (auto& copies : bootstraps) {
    copies.resize(examples);
    const std::size_t among = random.chance(0.5F) ? examples : std::min<std::size_t>(3, examples);
    for (std::size_t draw = 0; draw < examples; ++draw) ++copies[random.below(among)];
  }
  return bootstraps;
}

TEST(NeighbourLists, VoteAsAPlainKnnDoesAfterEveryGradeTiesAndBootstrapsIncluded) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    Random random(seed);
    Rows pool(random.between(1, 4), random.between(12, 160));
    for (std::size_t i = 0; i < pool.size(); ++i) {  // whole numbers: exact distances, and many ties
      for (float& value : pool[i]) value = static_cast<float>(random.between(-4, 4));
    }
    NeighbourLists lists(pool);
    std::vector<Example> examples;
    const std::vector<std::uint32_t> watched{0, 1, 2, 3};
    for (std::uint32_t place = 4; place < pool.size(); ++place) {
      examples.push_back({place, random.chance(0.4F)});
      lists.learn(place, examples.back().suspect);
      if (random.chance(0.7F)) continue;
      const Bootstraps bootstraps = draw_bootstraps(examples.size(), random);
      const std::vector<double> votes = lists.votes(watched);
      const std::vector<CommitteeVotes> committee = lists.votes(watched, bootstraps);
      for (const std::uint32_t i : watched) {
        RC_ASSERT(std::abs(votes[i] - plain_vote(pool, i, examples, std::vector(examples.size(), 1U))) <
                  1e-12);
        for (std::size_t r = 0; r < kCommittee; ++r)
          RC_ASSERT(std::abs(committee[i][r] - plain_vote(pool, i, examples, bootstraps[r])) < 1e-12);
      }
    }
  }));
}

TEST(KnnLearner, ScoresAsAPlainKnnDoesAndLeavesEachExampleOutOfItsOwnVote) {
  const Site site(drawn_cases(420, 0.4F, 1), {"knn"});
  const std::vector<Example> examples = site.first(400);
  const Fit fit = site.trainer.fit(examples, HoldOut::yes);
  const std::vector<double> scores = score_all(*fit.classifier, site.pool.cases);
  for (std::uint32_t place = 380; place < 420; ++place) {
    std::vector copies(400, 1U);
    EXPECT_NEAR(scores[place], plain_vote(site.pool.cases.rows.whole(), place, examples, copies), 1e-6);
    if (place >= 400) continue;
    copies[place] = 0;
    EXPECT_NEAR(fit.held_out[place], plain_vote(site.pool.cases.rows.whole(), place, examples, copies), 1e-6);
  }
}

TEST(Learners, HeldOutScoresAreCloseToThoseOfARefit) {
  for (const char* learner : {"logistic", "kernel-logistic"}) {
    const Site site(drawn_cases(60, 0.4F, 2), {learner});
    const std::vector<Example> examples = site.first(60);
    site.trainer.retune(examples);
    const Fit fit = site.trainer.fit(examples, HoldOut::yes);
    const std::vector<double> seen = score_all(*fit.classifier, site.pool.cases);
    double held_out_error = 0;
    double seen_error = 0;
    for (std::ptrdiff_t i = 0; i < 60; ++i) {
      std::vector<Example> others = examples;
      others.erase(others.begin() + i);
      const double truth = score_all(*site.trainer.fit(others).classifier, site.pool.cases)[i];
      held_out_error += std::abs(fit.held_out[i] - truth);
      seen_error += std::abs(seen[i] - truth);
    }
    EXPECT_LT(held_out_error, seen_error / 5) << learner;
  }
}

TEST(LogisticPosterior, DrawsHaveTheVarianceOfAProportionsLogOdds) {
  std::vector<float> labels(400, 0);
  std::fill_n(labels.begin(), 100, 1);
  const LogisticPosterior posterior(Rows(1, 400), labels, {});
  Random random(1);
  double squares = 0;
  for (int draw = 0; draw < 4000; ++draw)
    squares += std::pow(posterior.draw(random).b - logit(0.25), 2) / 4000;
  EXPECT_NEAR(squares, 1.0 / 100 + 1.0 / 300, 0.001);
}

TEST(KernelLearner, LearnsARingFromMoreExamplesThanItHasPivots) {
  Labelled cases = drawn_cases(1500, 0, 0);
  for (std::size_t i = 0; i < cases.size(); ++i)
    cases.suspect[i] = std::hypot(cases.features[i][0], cases.features[i][1]) < 0.8F;
  const Site site(cases);
  site.trainer.retune(site.first(1000));
  const std::vector<double> scores =
      score_all(*site.trainer.fit(site.first(1000)).classifier, site.pool.cases);
  std::vector<Scored> test;
  for (std::size_t i = 1000; i < 1500; ++i) test.push_back({scores[i], cases.suspect[i]});
  EXPECT_GT(auc(test), 0.98);
}

TEST(Learners, GiveTwinsWithOppositeGradesTheirShare) {
  Labelled cases = drawn_cases(100, 0, 0);
  cases.features = Rows(4, 100);
  for (std::size_t i = 0; i < 100; ++i) cases.suspect[i] = i % 5 == 0;
  for (const std::string& learner : learner_names()) {
    const Site site(cases, {learner});
    site.trainer.retune(site.first(100));
    EXPECT_NEAR(score_all(*site.trainer.fit(site.first(100)).classifier, site.pool.cases)[0], 0.2, 0.02)
        << learner;
  }
}

TEST(Preparation, TamesTailsZeroesConstantsAndGivesAMissingValueTheMedian) {
  const Rows pool(2, {1, 7, 2, 7, 3, 7, NAN, 7, 4, 7, 1e9F, 7});
  const Rows seen =
      Preparation::choose(pool, ScalingKind::robust).apply(Rows(2, {NAN, 7, 3, 1e15F, 1, NAN, 4, 7}));
  EXPECT_EQ(seen[0][0], seen[1][0]);
  EXPECT_THAT((std::array{seen[0][1], seen[1][1], seen[2][1]}), ElementsAre(0, 0, 0));
  EXPECT_GT(seen[3][0] - seen[2][0], 0.1F);  // plain standardising would leave 1e-8
}

}  // namespace
}  // namespace saccade
