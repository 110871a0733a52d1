#include "base/files.h"
#include "tests/support/study_commands.h"

namespace saccade {
namespace {

class Experiment : public StudyCommands {
 protected:
  Finished experiment(std::vector<std::string> arguments, const fs::path& folder = "out") {
    arguments.insert(arguments.begin(), "experiment");
    arguments.insert(arguments.end(), {"-o", scratch / folder, "--runs", "2"});
    return run_saccade(arguments);
  }

  std::string numbers() {
    std::string found;
    for (const Record& row : read_records(scratch / "out/results.csv")) found += row.at("experiment");
    return found;
  }

  fs::path site = write_table("<b>site.csv", 0, 240, true);
  fs::path other = write_table("other.csv", 300, 400, true);
};

TEST_F(Experiment, RunsAllSixOfThePapersAndASeedRepeatsThemOnAnyNumberOfThreads) {
  const Finished first = experiment({"active", site, "--other", other, "--seed", "3"});
  ASSERT_EQ(first.status, 0) << first.err;
  EXPECT_EQ(numbers(), "123456");
  EXPECT_THAT(read_file(scratch / "out/experiment.html"),
              AllOf(HasSubstr("Learning curves"), HasSubstr("ROC curve"), HasSubstr("&lt;b&gt;site"),
                    Not(HasSubstr("<b>site"))));
  experiment({"active", site, "--other", other, "--seed", "3", "-j", "1"}, "again");
  for (const auto& file : fs::directory_iterator(scratch / "out"))
    EXPECT_EQ(read_file(file), read_file(scratch / "again" / file.path().filename())) << file;
  experiment({"active", site, "--other", other, "--seed", "4"}, "again");
  EXPECT_NE(read_file(scratch / "out/runs.csv"), read_file(scratch / "again/runs.csv"));
}

TEST_F(Experiment, TransferRunsTheFirstThreeOrWithOneSiteTheFirstTwo) {
  ASSERT_EQ(experiment({"transfer", other, site, "--prevalence", "0.1"}).status, 0);
  EXPECT_EQ(numbers(), "123");
  ASSERT_EQ(experiment({"transfer", site}).status, 0);
  EXPECT_EQ(numbers(), "12");
}

TEST_F(Experiment, IncrementalComparesThreeMethodsAtEachStepAndNeedsEnoughGroups) {
  ASSERT_EQ(experiment({"incremental", site, "--parts", "1,2,1", "--cost", "2", "--gamma", "auto",
                        "--bootstraps", "3"})
                .status,
            0);
  const std::vector<Record> rows = read_records(scratch / "out/results.csv");
  ASSERT_EQ(rows.size(), 9);
  EXPECT_EQ(rows[7].at("cases_kept"), "180");
  EXPECT_LT(std::stod(rows[6].at("cases_kept")), 150);
  EXPECT_NEAR(std::stod(rows[7].at("auc")), std::stod(rows[8].at("auc")), 0.003);
  EXPECT_THAT(read_file(scratch / "out/experiment.html"), HasSubstr("Cases kept"));
  EXPECT_THAT(experiment({"incremental", scratch.write("g.csv", "group,a,label\nx,1,0\ny,2,1\n")}).err,
              HasSubstr("needs 7 videos or groups"));
}

TEST_F(Experiment, TakesGradesFromATableOfTheirOwnAndRefusesDataThatCanShowNothing) {
  const fs::path bare = write_table("bare.csv", 0, 240);
  EXPECT_THAT(experiment({"active", bare}).err, HasSubstr("no case has a grade"));
  EXPECT_EQ(experiment({"active", "--methods", "saccade", bare, "--grades", site, "--sizes", "30,10"}).status,
            0);
  EXPECT_EQ(read_records(scratch / "out/curves.csv").size(), 2);
  EXPECT_THAT(experiment({"active", scratch.write("one.csv", "a,label\n1,0\n2,0\n")}).err,
              HasSubstr("one class"));
  EXPECT_THAT(experiment({"active", write_table("tiny.csv", 0, 16, true)}).err,
              HasSubstr("under the first size"));
}

}  // namespace
}  // namespace saccade
