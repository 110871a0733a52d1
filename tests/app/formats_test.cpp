// What a released version stored must open, whole, in every later one. The files in formats/ were made by
// version 0.2.0 from drawn rows: a study of 80 cases with an SVM, 31 grades and its second model pinned; that
// model; and the scores that it gave.

#include <unistd.h>
#include <fstream>
#include <future>
#include "base/files.h"
#include "tests/support/study_commands.h"

namespace saccade {
namespace {

class StoredFormat : public StudyCommands {
 protected:
  void SetUp() override { std::ofstream(study) << first_format; }

  /// `status`, after these words.
  Finished status_under(std::vector<std::string> words) {
    words.insert(words.end(), {SACCADE_PROGRAM, "status", study, "--json"});
    return run_program(words);
  }

  const fs::path folder = fs::path(SACCADE_SOURCE) / "tests/app/formats";
  const std::string first_format = read_file(folder / "1.study");
};

TEST_F(StoredFormat, AFullDiskLeavesTheOldOneWhole) {
  const Finished refused = status_under({"prlimit", "--fsize=60000"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, AllOf(HasSubstr("site.study"), HasSubstr("room for a copy")));
  EXPECT_EQ(read_file(study), first_format);
  EXPECT_FALSE(fs::exists(scratch / ".site.study.upgrade"));
  EXPECT_EQ(log().size(), 31);
}

TEST_F(StoredFormat, AKillAtAnyMomentLeavesAWholeStudy) {
  scratch.write(".site.study.upgrade", "half a copy");
  for (double seconds = 0.001; study_format(study) == 1U; seconds *= 1.15) {
    ASSERT_EQ(read_file(study), first_format);
    ASSERT_LT(seconds, 60);
    status_under({"timeout", "-s", "KILL", std::to_string(seconds)});
  }
  EXPECT_EQ(log().size(), 31);
  EXPECT_FALSE(fs::exists(scratch / ".site.study.upgrade"));
}

TEST_F(StoredFormat, OneOfSeveralCommandsUpgradesItAndItKeepsItsLinkAndPermissions) {
  const fs::path real = std::exchange(study, scratch / "link.study");
  fs::create_symlink(real, study);
  fs::permissions(real, static_cast<fs::perms>(0640));
  std::vector<std::future<Finished>> runs(4);
  for (auto& one : runs) one = std::async(std::launch::async, [&] { return status_under({}); });
  int upgrades = 0;
  for (auto& one : runs) {
    const Finished finished = one.get();
    EXPECT_EQ(nlohmann::json::parse(finished.out)["grades"], 31);
    upgrades += finished.err.find("format") != std::string::npos ? 1 : 0;
  }
  EXPECT_EQ(upgrades, 1);
  EXPECT_EQ(study_format(real), 2);
  EXPECT_EQ(fs::status(real).permissions(), static_cast<fs::perms>(0640));
}

TEST_F(StoredFormat, OneThatMayNotBeWrittenToIsStillRead) {
  fs::permissions(study, fs::perms::owner_read);
  const Finished read =
      geteuid() == 0 ? status_under({"setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"})
                     : status_under({});
  EXPECT_EQ(nlohmann::json::parse(read.out)["grades"], 31) << read.err;
  EXPECT_EQ(read_file(study), first_format);
}

TEST_F(StoredFormat, OneOpensWholeAndGoesOnLearning) {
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
