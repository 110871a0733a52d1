// Floors under the figures on safeguards in docs/learning.md.

#include "extract/catalogue.h"
#include "learn/model/decide.h"
#include "learn/query/active_learner.h"
#include "learn/query/stopping.h"
#include "sources/truth.h"
#include "tests/real/features.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/site.h"
#include "workflow/batch.h"

namespace saccade {
namespace {

double share_referred(std::span<const Case> cases, const Model& model) {
  return static_cast<double>(std::ranges::count(decide(cases, model), true, &Verdict::suspect)) /
         static_cast<double>(cases.size());
}

class RealHarm : public WithRealData {
 protected:
  /// With their features and grades. Sets `task`.
  std::vector<Case> graded_cases(const fs::path& table) {
    const fs::path features = real_features(table);
    Observer silent;
    Inputs inputs = gather({{features}}, profiles_for(""), "", silent);
    task = extractor_catalogue().task_for(inputs.profile, "");
    const auto grades = read_grades(real_data() / table, task.question);
    for (Case& one : inputs.cases) one.grade = grades.at(one.id).grade;
    return inputs.cases;
  }

  Model taught_all_of(std::span<const Case> cases) {
    const Site site(Labelled::from(cases, task), {}, task);
    return fit_site_model(site.trainer, site.first(site.cases.size())).model;
  }

  Scratch scratch;
  Task task;
};

TEST_F(RealHarm, NeitherRareDiseaseNorSwappedGradesClearASevereExam) {
  std::vector<Case> severe = graded_cases("odir/exams.csv");
  const Labelled all = Labelled::from(severe, task);
  std::erase_if(severe, [](const Case& one) { return one.grade->least < 3; });
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const bool swapped = seed % 2 == 0;
    Random random(seed);
    const Labelled half = split_off(all, deal_folds(all, 2, random), 0).pool;
    const Site site(swapped ? half : thinned_to(half, 0.05, random), {.seed = seed}, task);
    ActiveLearner learner(site.trainer);
    while (learner.examples().size() < 100) {
      for (const std::uint32_t place : learner.next(10))
        learner.learn(place, site.cases.suspect[place] != swapped);
    }
    const Model model = fit_site_model(site.trainer, learner.examples()).model;
    EXPECT_EQ(model.doubt == Doubt::against_shipped, swapped) << seed;
    EXPECT_EQ(share_referred(severe, model), 1) << seed;
  }
}

TEST_F(RealHarm, NewVideosGetTheSensitivityFromOneVideoOnAndForeignOnesAreReferred) {
  const std::vector<Case> capsule = graded_cases("capsule/frames.csv");
  const std::vector<Case> frames = graded_cases("laparoscopy/frames.csv");
  std::map<std::string, std::size_t> numbers;
  for (const Case& one : frames) numbers.emplace(one.group, numbers.size());
  for (const std::size_t videos : {1, 2, 3, 5, 8}) {
    double caught = 0;
    for (std::size_t first = 0; first < numbers.size(); ++first) {
      std::vector<Case> taught, sought;
      for (const Case& one : frames) {
        if ((numbers[one.group] + first) % numbers.size() < videos) {
          taught.push_back(one);
        } else if (one.grade->least > 0) {
          sought.push_back(one);
        }
      }
      caught += share_referred(sought, taught_all_of(taught));
    }
    EXPECT_GE(caught / static_cast<double>(numbers.size()), 0.87) << videos;
  }
  Model model = taught_all_of(frames);
  model.threshold = 2;  // so that only being unlike the pool refers
  EXPECT_GE(share_referred(capsule, model), 0.8);
}

}  // namespace
}  // namespace saccade
