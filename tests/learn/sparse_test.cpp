// Rows of mostly zeros are held apart, and must give what whole rows give.

#include <gmock/gmock.h>

#include "base/features.h"
#include "base/random.h"
#include "learn/model/plain_rows.h"
#include "tests/support/site.h"

namespace saccade {
namespace {

using testing::FloatNear;
using testing::Pointwise;

/// Column j < 8 is filled in j eighths of the rows, so that its quartiles are zero or not. One value is
/// missing.
Labelled mostly_zeros(std::size_t count) {
  Labelled cases = drawn_cases(count, 0.3F, 3);
  Rows rows(200, count);
  Random random(2);
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j < 8; ++j) rows[i][j] = random.below(8) < j ? random.normal() + 1 : 0;
    rows[i][8 + random.below(150)] = random.normal();
    rows[i][199] = cases.suspect[i] ? cases.features[i][0] : 0;
  }
  rows[3][5] = NAN;
  cases.features = rows;
  return cases;
}

SparseRows held_apart(const Rows& rows) {
  SparseRows sparse(std::vector<float>(rows.width()));
  for (std::size_t i = 0; i < rows.size(); ++i)
    sparse.append(Features(std::vector(rows[i].begin(), rows[i].end())).entries());
  return sparse;
}

TEST(Features, AreTheSameRowInEitherForm) {
  const Features given(100, {{70, 2}, {3, NAN}, {70, 5}, {9, 0}});
  std::vector<float> row(100);
  std::tie(row[3], row[70]) = std::pair(NAN, 5);
  EXPECT_TRUE(given.is_sparse());
  EXPECT_EQ(bytes_of(given.values()), bytes_of(row));
  EXPECT_EQ(std::tuple(given[70], given[71], given.first_missing(), given.entries().size()),
            std::tuple(5, 0, 3, 2));
  EXPECT_EQ(given, Features(row));
  row[99] = 1;
  EXPECT_NE(given, Features(row));
  EXPECT_NE(Features(row), given);
  EXPECT_EQ(Features(2, {{1, 7}}), Features({0, 7}));
  EXPECT_THROW(Features(100, {{100, 1}}), std::invalid_argument);
}

TEST(SparseRows, ArePreparedAsWholeRowsAre) {
  const Rows rows = mostly_zeros(400).features;
  for (const ScalingKind kind : {ScalingKind::robust, ScalingKind::standard, ScalingKind::none}) {
    const Preparation of_whole = Preparation::choose(rows, kind);
    const Rows expected = of_whole.apply(rows);
    EXPECT_EQ(bytes_of(CompactRows(of_whole.apply(held_apart(rows))).whole().values()),
              bytes_of(expected.values()));
    const Rows found = Preparation::choose(held_apart(rows), kind).apply(rows);
    EXPECT_THAT(found.values(), Pointwise(FloatNear(1e-4F), expected.values()));
  }
}

TEST(SparseRows, TeachEveryLearnerWhatWholeRowsDo) {
  for (const std::string& learner : learner_names()) {
    Site site(mostly_zeros(300), {.learner = learner}, table_task(200));
    const std::vector<Example> examples = site.first(150);
    site.trainer.retune(examples);
    const std::vector<double> expected = score_all(*site.trainer.fit(examples).classifier, site.pool.cases);
    site.pool.cases = {site.tuning.preparation.apply(held_apart(site.cases.features))};
    EXPECT_THAT(score_all(*site.trainer.fit(examples).classifier, site.pool.cases),
                Pointwise(testing::DoubleNear(2e-3), expected))
        << learner;
  }
}

}  // namespace
}  // namespace saccade
