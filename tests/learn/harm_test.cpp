// A site's model must do no harm, whatever it was taught.

#include "extract/catalogue.h"
#include "learn/model/decide.h"
#include "learn/model/model_file.h"
#include "learn/query/stopping.h"
#include "tests/support/scratch.h"
#include "tests/support/site.h"

namespace saccade {
namespace {

/// A shipped model that knows drawn_cases(..., 2), and takes 0.9 for grave.
Task shipped_task() {
  Task task = table_task();
  task.profile.grave_from = {0.9F};
  task.start = {false, Logistic{{1.4F, 1.4F, 0, 0}, -2.5F}, 0.3F};
  task.prior_sd.assign(4, 0.5F);
  return task;
}

Verdict verdict_for(std::span<const float> row, const Model& model) {
  const Case one{.features = std::vector(row.begin(), row.end())};
  return decide({&one, 1}, model).front();
}

std::vector<bool> referrals(const Labelled& cases, const Model& model) {
  std::vector<bool> referred;
  for (std::size_t i = 0; i < cases.size(); ++i)
    referred.push_back(verdict_for(cases.features[i], model).suspect);
  return referred;
}

TEST(Backstop, NoThresholdClearsWhatTheShippedModelTakesForGrave) {
  for (const std::string& learner : learner_names()) {
    const Site site(drawn_cases(300, 0.3F, 2), {learner}, shipped_task());
    Model model = fit_site_model(site.trainer, site.first(200)).model;
    ASSERT_FALSE(model.provisional) << learner;
    model.threshold = 2;
    EXPECT_THAT(verdict_for(std::array{2.F, 2.F, 0.F, 0.F}, model).reason, HasSubstr("cannot rule out"));
    EXPECT_FALSE(verdict_for(std::array{1.F, 1.F, 0.F, 0.F}, model).suspect) << learner;
  }
}

TEST(Backstop, ComesWithTheProfileSoThatAModelFileNeedNotKnowOfIt) {
  for (const char* detectors : {"default", "classic"}) {
    for (const char* line : {"any", "moderate"}) {
      Task task = extractor_catalogue().task_of(profiles_for(detectors).front().extractor, {"x"}, line);
      task.start = {false, Logistic{{1}, 0}, 0.3F};
      const Model lax = parse_model(serialise({.task = task, .threshold = 2, .provisional = false}), "m",
                                    extractor_catalogue());
      EXPECT_THAT(verdict_for(std::array{0.4F}, lax).reason, HasSubstr("sight-threatening"));
      EXPECT_FALSE(verdict_for(std::array{-0.8F}, lax).suspect);
    }
  }
}

TEST(Doubt, TheShippedModelScreensWhileTheGradesRunAgainstItOrShowNothing) {
  const Labelled test = drawn_cases(200, 0.3F, 2, 99);
  for (const std::string& learner : learner_names()) {
    for (const Doubt doubt : {Doubt::against_shipped, Doubt::no_signal}) {
      const Site site(drawn_cases(400, 0.3F, 2), {learner}, shipped_task());
      std::vector<Example> examples = site.first(200);
      for (Example& one : examples)
        one.suspect = doubt == Doubt::no_signal ? one.place % 3 == 0 : !one.suspect;
      const SiteModel made = fit_site_model(site.trainer, examples);
      const Model model = parse_model(serialise(made.model), "m", extractor_catalogue());
      EXPECT_EQ(model.doubt, doubt) << learner;
      EXPECT_EQ(referrals(test, model), referrals(test, Model::untaught(site.task))) << learner;
      EXPECT_EQ(name_of(outlook_of(site.trainer, examples, made).stage), name_of(doubt)) << learner;
    }
  }
}

TEST(Doubt, ASiteMayLearnWhatTheShippedModelIsBlindTo) {
  Task task = shipped_task();
  task.start = {false, Logistic{{0, 0, 1, 0}, -1}, 0.3F};
  const Site site(drawn_cases(400, 0.3F, 3), {"logistic"}, task);
  EXPECT_EQ(fit_site_model(site.trainer, site.first(200)).model.doubt, Doubt::none);
}

TEST(Threshold, NoneOfTheFirstGradesSwingsItEvenIfTheFirstIsWrong) {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    const Site site(drawn_cases(250, 0.3F, 2, seed), {"logistic"}, shipped_task());
    const auto worklist = [&](const Model& model) {
      return std::ranges::count(referrals(site.cases, model), true);
    };
    auto before = worklist(Model::untaught(site.task));
    for (std::size_t grades = 1; grades <= 25; ++grades) {
      std::vector<Example> examples = site.first(grades);
      examples[0].suspect = !examples[0].suspect;
      const auto now = worklist(fit_site_model(site.trainer, examples).model);
      EXPECT_LE(std::abs(now - std::exchange(before, now)), grades < 10 ? 0 : 20) << grades;
    }
  }
}

/// Videos of 200 frames. Each lies off the others, and shows its disease in a way of its own.
Labelled drawn_videos(std::size_t count, std::uint64_t seed) {
  Labelled videos = drawn_cases(200 * count, 0.25F, 0, seed);
  Random random(seed, 1);
  for (std::size_t video = 0; video < count; ++video) {
    std::array<float, 4> place{};
    std::array<float, 4> disease{3, 0, 0, 0};
    for (float& value : place) value = random.normal(0.7F);
    for (float& value : disease) value += random.normal(1.2F);
    for (std::size_t i = 200 * video; i < 200 * (video + 1); ++i) {
      videos.groups[i] = video;
      for (std::size_t j = 0; j < 4; ++j)
        videos.features[i][j] += place[j] + (videos.suspect[i] ? disease[j] : 0);
    }
  }
  return videos;
}

TEST(Threshold, MeetsTheSensitivityInNewVideosFromOneVideoOn) {
  const Labelled test = drawn_videos(12, 99);
  for (const char* learner : {"svm", "logistic"}) {
    for (const std::size_t videos : {1, 2, 5}) {
      constexpr int kRuns = 8;
      double caught = 0;
      for (int seed = 0; seed < kRuns; ++seed) {
        const Site site(drawn_videos(videos, seed), {learner});
        const Model model = fit_site_model(site.trainer, site.first(site.cases.size())).model;
        EXPECT_EQ(model.provisional, videos < kLeastForThreshold);
        const std::vector<bool> referred = referrals(test, model);
        for (std::size_t i = 0; i < test.size(); ++i) caught += referred[i] && test.suspect[i] ? 1 : 0;
      }
      EXPECT_GE(caught / kRuns / static_cast<double>(test.suspects()), 0.87) << learner << ", " << videos;
    }
  }
}

/// Its last two columns go together.
Labelled correlated_cases(std::uint64_t seed) {
  Labelled cases = drawn_cases(600, 0.3F, 3, seed);
  for (std::size_t i = 0; i < cases.size(); ++i)
    cases.features[i][3] = cases.features[i][2] + 0.1F * cases.features[i][3];
  return cases;
}

TEST(Familiarity, RefersWhatIsUnlikeThePoolAndHardlyAnythingElse) {
  const Labelled test = correlated_cases(99);
  for (const ScalingKind scaling : {ScalingKind::robust, ScalingKind::standard, ScalingKind::none}) {
    const Site site(correlated_cases(1), {.learner = "logistic", .scaling = scaling});
    const Model model = parse_model(serialise(fit_site_model(site.trainer, site.first(300)).model), "m",
                                    extractor_catalogue());
    for (const auto& foreign : {std::array{-50.F, -50.F, 0.F, 0.F}, {-1, -1, 2.2F, -2.2F}, {-1e30F, 0, 0, 0}})
      EXPECT_THAT(verdict_for(foreign, model).reason, StartsWith("unlike")) << name_of(scaling);
    int unlike = 0;
    for (std::size_t i = 0; i < test.size(); ++i)
      unlike += verdict_for(test.features[i], model).reason.starts_with("unlike") ? 1 : 0;
    EXPECT_LE(unlike, 6);
  }
}

TEST(Familiarity, LeavesAnUnlikeCaseToTheShippedModel) {
  const Site site(drawn_cases(400, 0.3F, 2), {"logistic"}, shipped_task());
  Model model = fit_site_model(site.trainer, site.first(200)).model;
  model.threshold = 2;
  EXPECT_FALSE(verdict_for(std::array{1.F, 1.F, 0.F, 0.F}, model).suspect);
  EXPECT_THAT(verdict_for(std::array{1.F, 1.F, 99.F, 0.F}, model).reason, HasSubstr("unlike"));
  EXPECT_FALSE(verdict_for(std::array{-1.F, -1.F, 99.F, 0.F}, model).suspect);
}

TEST(Familiarity, CopesWithMoreColumnsThanCases) {
  Random random(1);
  const auto drawn_row = [&](float shift) {
    std::vector<float> row(1000);
    for (float& value : row) value = shift + random.normal();
    return row;
  };
  Rows rows(1000);
  Pool pool{.keys = std::vector<std::uint64_t>(50), .gradable = std::vector(50, true)};
  for (std::uint64_t i = 0; i < pool.size(); ++i) {
    rows.append(drawn_row(0));
    pool.groups.push_back(i);
  }
  pool.cases = {rows};
  const Familiarity familiarity(pool, 0);
  EXPECT_TRUE(familiarity.knows(drawn_row(0)));
  EXPECT_FALSE(familiarity.knows(drawn_row(2)));
}

}  // namespace
}  // namespace saccade
