#include "extract/catalogue.h"
#include "extract/questions.h"
#include "learn/model/decide.h"
#include "learn/model/model_file.h"
#include "learn/model/site_model.h"
#include "learn/query/active_learner.h"
#include "tests/support/scratch.h"
#include "tests/support/site.h"

namespace saccade {
namespace {

/// With the default detectors' flags and quality column.
Model shipped_like(const std::vector<std::string>& columns, const Logistic& start) {
  Task task = extractor_catalogue().task_of("e1", columns);
  task.start = StartingModel(false, start, 0.5F);
  return Model::untaught(task);
}

Model rising_model() { return shipped_like({"x"}, {{1}, 0}); }

Verdict decide_one(const Case& one, const Model& model = rising_model()) {
  return decide({&one, 1}, model).front();
}

/// A shipped model that looks at the first column and at one that means nothing.
Task task_with_start() {
  Task task = table_task();
  task.start = {false, Logistic{{1, 0, 1, 0}, -1}, 0.4F};
  task.prior_sd.assign(4, 0.5F);
  return task;
}

/// The shares of suspect and of normal cases that are referred.
std::array<double, 2> referred(const Model& model, const Labelled& test) {
  std::array<double, 2> counts{};
  for (std::size_t i = 0; i < test.size(); ++i) {
    const Case one{.features = std::vector(test.features[i].begin(), test.features[i].end())};
    counts[test.suspect[i] ? 0 : 1] += decide_one(one, model).suspect ? 1 : 0;
  }
  return {counts[0] / static_cast<double>(test.suspects()),
          counts[1] / static_cast<double>(test.size() - test.suspects())};
}

TEST(Decide, RefersForExudatesNearTheFoveaUntilGradersHaveRefutedThem) {
  Model model = shipped_like({"x", "macular_exudate"}, {{1, 0}, 0});
  EXPECT_FALSE(decide_one({.features = {-1, 1}}, model).suspect);
  const Verdict by_macula = decide_one({.features = {-1, 4}}, model);
  EXPECT_TRUE(by_macula.suspect);
  EXPECT_THAT(by_macula.reason, StartsWith("exudates near the fovea"));
  model.provisional = false;
  EXPECT_TRUE(decide_one({.features = {-1, 4}}, model).suspect);

  std::vector<Case> flagged(10, {.group = "one patient", .features = {-1, 4}});
  std::vector<Example> examples(10, {0, false});
  EXPECT_FALSE(grades_refute_flags(flagged, examples, model));
  for (int i = 0; i < 10; ++i) flagged[i].group = std::to_string(i);
  model.flags_refuted = grades_refute_flags(flagged, examples, model);
  model = parse_model(serialise(model), "m", extractor_catalogue());
  EXPECT_EQ(decide_one({.features = {-1, 4}}, model).reason, "score below the threshold");
  flagged.push_back(flagged.back());
  examples.push_back({0, true});
  EXPECT_FALSE(grades_refute_flags(flagged, examples, model));
  EXPECT_THAT(decide_one({.features = {1, 4}}, model).reason,
              AllOf(StartsWith("score reaches"), HasSubstr("macular oedema")));
}

TEST(StartingModel, ScoresTheSameAfterSaving) {
  const Knn knn({{0}, {2}}, Rows(1, {0, 1, 2, 6}), {0, 1, 0, 1});
  const Rows rows(1, {-1, 0.4F, 30});
  for (const StartingModel& model : {rising_model().task.start.value(), StartingModel(true, knn, 0.25F)}) {
    Weights weights;
    model.save(weights, "any");
    const StartingModel loaded = StartingModel::load(Weights::parse(weights.serialise()), "any");
    EXPECT_EQ(loaded.score(rows), model.score(rows));
    EXPECT_EQ(loaded.threshold(), model.threshold());
  }
}

TEST(ModelFile, KeepsEveryLearnersScoresAndNoticesAnyDamage) {
  for (const std::string& learner : learner_names()) {
    for (const Task& task : {table_task(), task_with_start()}) {
      const Site site(drawn_cases(200, 0.3F, 2), {learner}, task);
      const Model model = fit_site_model(site.trainer, site.first(100)).model;
      ASSERT_TRUE(model.classifier) << learner;
      std::string bytes = serialise(model);
      const Model loaded = parse_model(bytes, "m", extractor_catalogue());
      EXPECT_EQ(loaded.score(site.cases.features), model.score(site.cases.features)) << learner;
      EXPECT_EQ(serialise(loaded), bytes);
      EXPECT_THAT(
          error_of([&] { std::ignore = parse_model(bytes.substr(0, 99), "m", extractor_catalogue()); }),
          HasSubstr("m: the model is damaged"));
      bytes[14] = '2';
      EXPECT_THAT(error_of([&] { std::ignore = parse_model(bytes, "m", extractor_catalogue()); }),
                  HasSubstr("newer version"));
    }
  }
}

TEST(Decide, RefersFromTheThresholdOn) {
  EXPECT_FALSE(decide_one({.features = {-0.01F}}).suspect);
  EXPECT_TRUE(decide_one({.features = {0}}).suspect);
}

TEST(Decide, NeverClearsWhatCouldNotBeReadOrGraded) {
  for (const Status status : {Status::ungradable, Status::unreadable}) {
    const Verdict verdict = decide_one({.status = status, .features = {-9}});
    EXPECT_TRUE(verdict.suspect);
    EXPECT_LT(verdict.score, 0.01);
    EXPECT_EQ(verdict.reason, name_of(status));
  }
  EXPECT_TRUE(decide_one({}).suspect);
  EXPECT_TRUE(decide_one({.features = {NAN}}).suspect);
}

TEST(Decide, IgnoresAGradeThatCameAlong) {
  EXPECT_FALSE(decide_one({.features = {-9}, .grade = Grade::exactly(4)}).suspect);
}

TEST(Decide, APhysicianOverridesAllButAnUnreadableFile) {
  const auto after = [](Grade grade, Verdict verdict) {
    override_with(grade, retinopathy().at("moderate"), verdict);
    return verdict.suspect;
  };
  EXPECT_FALSE(after(Grade::exactly(1), {.suspect = true, .status = Status::ungradable}));
  EXPECT_TRUE(after(Grade::exactly(0), {.suspect = true, .status = Status::unreadable}));
  EXPECT_TRUE(after(Grade::exactly(2), {.suspect = false}));
  EXPECT_TRUE(after(Grade::ungradable(), {.suspect = false}));
}

TEST(QualityMark, RisesOnlyWhereGradersKeepGivingUp) {
  EXPECT_EQ(least_gradable_quality({{0.76F, false}, {0.8F, true}, {0.99F, false}, {1, true}}), 0);
  Model model = shipped_like({"quality"}, {{0}, -5});
  model.least_quality =
      least_gradable_quality({{0.76F, false}, {0.78F, false}, {0.8F, false}, {0.85F, true}, {0.9F, true}});
  EXPECT_EQ(decide_one({.features = {0.8F}}, model).status, Status::ungradable);
  EXPECT_FALSE(decide_one({.features = {0.85F}}, model).suspect);
}

TEST(Threshold, MeetsTheSensitivityAlthoughTheQueriesAreNoFairSample) {
  const Labelled test = drawn_cases(2000, 0.3F, 1.8F, 99);
  for (const double asked : {0.7, 0.9}) {
    std::array<double, 2> mean{};
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
      const Site site(drawn_cases(1000, 0.15F, 1.8F, seed), {.sensitivity = asked, .seed = seed},
                      task_with_start());
      ActiveLearner learner(site.trainer);
      while (learner.examples().size() < 100) {
        for (const std::uint32_t place : learner.next(20)) learner.learn(place, site.cases.suspect[place]);
      }
      const auto shares = referred(fit_site_model(site.trainer, learner.examples()).model, test);
      mean = {mean[0] + shares[0] / 10, mean[1] + shares[1] / 10};
    }
    EXPECT_GT(mean[0], asked - 0.02);
    EXPECT_LT(mean[0], asked + 0.12);
    EXPECT_LT(mean[1], 0.55);
  }
}

TEST(Threshold, RefersAllThatTheShippedModelDoesUntilTheGradesSupportOne) {
  const Labelled test = drawn_cases(500, 0.3F, 2, 99);
  for (const std::string& learner : learner_names()) {
    const Site site(drawn_cases(60, 0.3F, 2), {learner}, task_with_start());
    std::vector<Example> examples = site.first(50);
    for (Example& example : examples) example.suspect = example.place < 2;
    const Model model = fit_site_model(site.trainer, examples).model;
    for (std::size_t i = 0; i < test.size(); ++i) {
      const Case one{.features = std::vector(test.features[i].begin(), test.features[i].end())};
      ASSERT_GE(decide_one(one, model).suspect, decide_one(one, Model::untaught(site.task)).suspect)
          << learner;
    }
  }
}

TEST(Threshold, ClearsNoRowOfATableThatHasShownOneClass) {
  for (const std::string& learner : learner_names()) {
    const Site site(drawn_cases(100, 0, 2), {learner});
    EXPECT_THAT(referred(fit_site_model(site.trainer, site.first(50)).model, drawn_cases(50, 0.5F, 2)),
                ElementsAre(1, 1));
  }
}

TEST(Thinning, KeepsTheNewestTheRareAndEachClassesWeight) {
  std::vector<Example> examples;
  for (std::uint32_t place = 0; place < 5000; ++place) examples.push_back({place, place % 200 == 0});
  const std::vector<Example> kept = thinned(examples, 100);
  ASSERT_EQ(kept.size(), 100);
  EXPECT_EQ(kept.back().place, 4999);
  EXPECT_EQ(ClassCounts(kept).suspect, 25);
  double weight = 0;
  for (const Example& example : kept) weight += example.weight;
  EXPECT_NEAR(weight, 5000, 0.1);
}

}  // namespace
}  // namespace saccade
