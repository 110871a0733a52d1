// What a released version stored must open, whole, in every later one. The files in formats/ were made by
// version 0.2.0 from drawn rows: a study of 80 cases with an SVM, 31 grades and its second model pinned; that
// model; and the scores that it gave.

#include "core/table/files.h"
#include "tests/support/study_commands.h"

namespace saccade {
namespace {

using StoredFormat = StudyCommands;

TEST_F(StoredFormat, OneOpensWholeAndGoesOnLearning) {
  const fs::path folder = fs::path(SACCADE_SOURCE) / "tests/app/formats";
  write_file(study, read_file(folder / "1.study"));
  EXPECT_EQ(status()["cases"], 80);
  EXPECT_EQ(status()["pinned"], 2);
  EXPECT_EQ(log().size(), 31);
  run("export", {"--features", scratch / "f.csv"});
  const std::vector<Record> then = read_records(folder / "1-scores.csv");
  for (const auto& now :
       {screen(scratch / "f.csv"), screen(scratch / "f.csv", {"--model", folder / "1.model"})}) {
    ASSERT_EQ(now.size(), then.size());
    for (std::size_t i = 0; i < now.size(); ++i)
      EXPECT_NEAR(std::stod(now[i].at("score")), std::stod(then[i].at("score")), 1e-5);
  }
  grade(5);
  EXPECT_EQ(status()["models"].size(), 4);
}

}  // namespace
}  // namespace saccade
