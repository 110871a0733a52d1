// Every interface says which model screens, why, and how many it refers.

#include <fmt/ranges.h>

#include "base/files.h"
#include "extract/catalogue.h"
#include "extract/retina/exam_features.h"
#include "extract/retina/eye_features.h"
#include "tests/support/study_commands.h"

namespace saccade {
namespace {

class SiteModelHarm : public StudyCommands {
 protected:
  /// Feature rows of 200 exams, of which the suspect ones have strong marks. `label` grades each.
  template <typename Label>
  fs::path write_exams(const fs::path& name, Label label) {
    const Profile profile = profiles_for("").front();
    std::string text = fmt::format("case,extractor,status,{}\n", fmt::join(profile.columns, ","));
    std::string grades = "case,grade\n";
    for (std::size_t i = 0; i < 200; ++i) {
      std::vector<float> row(profile.columns.size());
      row.front() = row[kResolutionColumn] = 1;
      std::fill(&row[kFirstMarkColumn], &row[kFirstStepColumn], -1);
      for (std::size_t rank = 0; rank < kRanks.size(); ++rank)
        row[kPaperFeatures + rank] = std::max(-2.F, 2 * cases.features[i][0] - static_cast<float>(rank));
      text += fmt::format("e{},{},ok,{}\n", i, profile.extractor, fmt::join(row, ","));
      grades += fmt::format("e{},{}\n", i, label(i) ? 2 : 0);
    }
    scratch.write("grades.csv", grades);
    return scratch.write(name, text);
  }

  void expect_the_shipped_model_because(const fs::path& exams, const char* doubt, const char* words) {
    run("set", {"--audit-share", "0"});
    run("add", {exams});
    EXPECT_THAT(run("teach", {scratch / "grades.csv"}).err, HasSubstr(words));
    EXPECT_EQ(status()["stop"], false);
    EXPECT_THAT(status()["advice"], HasSubstr(words));
    EXPECT_EQ(status()["model"]["shipped_screens_because"], doubt);
    EXPECT_EQ(status()["model"]["threshold_supported"], false);

    run("export", {"--model", scratch / "m"});
    const std::vector<Record> shipped = screen(exams, {"--refer-at", "any"});
    EXPECT_EQ(screen(exams, {"--model", scratch / "m"}), shipped);
    EXPECT_THAT(run_saccade({"screen", exams, "-o", scratch / "out", "--study", study}).err,
                HasSubstr(words));
    for (const char* file : {"out/report.html", "out/run.json"})
      EXPECT_THAT(read_file(scratch / file), HasSubstr(words));
  }
};

TEST_F(SiteModelHarm, SwappedGradesLeaveTheShippedModelScreening) {
  expect_the_shipped_model_because(write_exams("e.csv", [&](std::size_t i) { return !cases.suspect[i]; }),
                                   "against shipped", "run against it");
}

TEST_F(SiteModelHarm, GradesOfOtherCasesLeaveTheShippedModelScreening) {
  expect_the_shipped_model_because(
      write_exams("e.csv", [&](std::size_t i) -> bool { return cases.suspect[i + 1000]; }), "no signal",
      "show no signal");
}

TEST_F(SiteModelHarm, AThresholdSetByHandDoesNotClearSightThreateningDisease) {
  const fs::path exams = write_exams("e.csv", [&](std::size_t i) -> bool { return cases.suspect[i]; });
  const std::vector<Record> shipped = screen(exams, {"--refer-at", "any"});
  run("add", {exams});
  run("teach", {scratch / "grades.csv"});
  ASSERT_EQ(status()["model"]["threshold_supported"], true);
  run("set", {"--threshold", "1"});
  run("export", {"--model", scratch / "m"});
  const std::vector<Record> scores = screen(exams, {"--model", scratch / "m"});
  for (std::size_t i = 0; i < scores.size(); ++i)
    EXPECT_EQ(scores[i].at("decision") == "suspect", std::stod(shipped[i].at("score")) >= 0.5) << i;
}

TEST_F(SiteModelHarm, ANewModelSaysHowManyInAHundredItRefers) {
  const fs::path table = write_table("t.csv", 0, 100, true);
  const std::string said = run("add", {table}).err;
  run("export", {"--model", scratch / "m"});
  const auto referred = std::ranges::count(screen(table, {"--model", scratch / "m"}), "suspect",
                                           [](const Record& row) { return row.at("decision"); });
  EXPECT_EQ(status()["model"]["referred_per_100"], referred);
  EXPECT_THAT(said, HasSubstr(fmt::format("refers {} in 100", referred)));
  EXPECT_FALSE(status()["model"].contains("fit"));
}

}  // namespace
}  // namespace saccade
