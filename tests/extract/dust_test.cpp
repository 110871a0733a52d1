#include "extract/retina/dust.h"

#include "base/random.h"
#include "extract/catalogue.h"
#include "learn/model/decide.h"
#include "learn/model/model_file.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

// A row is the best logit and the second best, and then three marks.
constexpr std::size_t kColumns = 11;
MarkColumns layout() { return {.first = 2, .count = 3, .bounded = {{0, 1}, {1, 2}}}; }

/// Marks lie in a square of this side round the middle. One exam in four has its first on the speck, if any.
Rows pool_of(int exams, float side, std::optional<Speck> speck = {}) {
  Random random(1);
  Rows pool(kColumns);
  for (int i = 0; i < exams; ++i) {
    std::vector<float> row{3, 2};
    for (const float logit : {3.F, 2.F, 1.F})
      row.insert(row.end(), {logit, 0.5F + side * random.uniform(-0.5F, 0.5F),
                             0.5F + side * random.uniform(-0.5F, 0.5F)});
    if (speck && i % 4 == 0) {
      row[3] = speck->x + random.normal(0.001F);
      row[4] = speck->y + random.normal(0.001F);
    }
    pool.append(row);
  }
  return pool;
}

constexpr Speck kSpeck{0, 0.3F, 0.6F};

TEST(Dust, IsFoundWhereMarksRecurButNotWhereTheyMerelyCrowd) {
  const Dust dust(pool_of(40, 1, kSpeck), {layout()});
  ASSERT_EQ(dust.specks().size(), 1);
  EXPECT_NEAR(dust.specks()[0].x, kSpeck.x, 0.001);
  EXPECT_NEAR(dust.specks()[0].y, kSpeck.y, 0.001);
  for (const float side : {1.F, 0.2F}) EXPECT_THAT(Dust(pool_of(1500, side), {layout()}).specks(), IsEmpty());
}

TEST(Dust, IsNotTheLesionsOfOnePictureUnderManyIds) {
  Rows pool = pool_of(40, 1);
  const std::vector<float> twin(pool[0].begin(), pool[0].end());
  for (int i = 0; i < 30; ++i) pool.append(twin);
  EXPECT_THAT(Dust(pool, {layout()}).specks(), IsEmpty());
}

TEST(Dust, IsNotTheLesionsThatAFewPatientsBringToEveryVisit) {
  const Rows pool = pool_of(80, 1, kSpeck);
  const auto specks_with = [&](std::uint64_t marked_patients) {
    std::vector<std::uint64_t> patients;
    for (std::uint64_t i = 0; i < pool.size(); ++i)
      patients.push_back(i % 4 == 0 ? i / 4 % marked_patients : 100 + i);
    return Dust(pool, {layout()}, patients).specks().size();
  };
  EXPECT_EQ(specks_with(1), 0);
  EXPECT_EQ(specks_with(5), 0);
  EXPECT_EQ(specks_with(10), 1);
}

TEST(Dust, TakesOffItsOwnMarksAndNoOthers) {
  const Dust dust(pool_of(40, 1, kSpeck), {layout()});
  const auto best_two = [&](std::vector<float> row) {
    const Rows left = dust.without_marks(dust.discount({kColumns, std::move(row)}));
    return std::vector(left[0].begin(), left[0].end());
  };
  const float x = kSpeck.x, y = kSpeck.y;
  EXPECT_THAT(best_two({5, 4, 5, x + 0.02F, y, 4, 0.1F, 0.1F, 1, 0.2F, 0.2F}), ElementsAre(5, 4));
  EXPECT_THAT(best_two({5, 4, 5, x, y, 4, 0.1F, 0.1F, 1, 0.2F, 0.2F}), ElementsAre(4, 1));
  EXPECT_THAT(best_two({5, 4, 5, 0.1F, 0.1F, 4, x, y, -2, -1, -1}), ElementsAre(5, -2));
  // The list is full of dust, so it may hide lesions as strong as its last mark.
  EXPECT_THAT(best_two({5, 4, 5, x, y, 4, x, y, 3, x, y}), ElementsAre(3, 3));
}

TEST(Dust, GoesWithAModelThatHasNoGradesAndOnlyClearsTheDustyExam) {
  std::vector<float> weights(kColumns);
  weights[0] = 1;
  const Task task{.profile = {profiles_for("").front().extractor, std::vector<std::string>(kColumns, "x")},
                  .start = StartingModel(false, Logistic{weights, -2.5F}, 0.5F)};
  const Rows pool = pool_of(40, 1, kSpeck);
  Model model = Model::untaught(task);
  const auto refers = [&](std::size_t exam) {
    const Case one{.features = std::vector(pool[exam].begin(), pool[exam].end())};
    return decide({&one, 1}, parse_model(serialise(model), "m", extractor_catalogue())).front().suspect;
  };
  EXPECT_TRUE(refers(0));
  Dust(pool, {layout()}).save(model.preparation.calibration);
  EXPECT_FALSE(refers(0));
  EXPECT_TRUE(refers(1));
}

}  // namespace
}  // namespace saccade
