// Whatever happens to a command, the study opens, and every grade that was acknowledged is in it.

#include <chrono>
#include <fstream>
#include <future>
#include <set>

#include "base/files.h"
#include "tests/support/study_commands.h"

namespace saccade {
namespace {

class StudyFaults : public StudyCommands {
 protected:
  void SetUp() override {
    run("set", {"--audit-share", "0"});
    run("add", {write_table("pool.csv", 0, 1000)});
  }

  /// The grades of cases 20 n to 20 n + 19.
  fs::path batch(int n) {
    std::vector<std::string> ids(20);
    for (int i = 0; i < 20; ++i) ids[i] = fmt::format("p{}", 20 * n + i);
    return write_grades(ids, fmt::format("batch-{}.csv", n));
  }

  /// The batches that are in the log. Each must be whole, and the model must know them all.
  std::set<int> batches_kept() {
    std::map<int, int> sizes;
    for (const Record& entry : log()) ++sizes[std::stoi(entry.at("case").substr(1)) / 20];
    std::set<int> kept;
    for (const auto& [n, size] : sizes) {
      EXPECT_EQ(size, 20) << "batch " << n;
      kept.insert(n);
    }
    const auto model = status()["model"];
    EXPECT_EQ(model["suspect"].get<std::size_t>() + model["normal"].get<std::size_t>(), 20 * kept.size());
    return kept;
  }

  template <typename Action>
  static double seconds_for(Action action) {
    const auto start = std::chrono::steady_clock::now();
    action();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }

  [[nodiscard]] Finished killed_after(double seconds, const std::string& command,
                                      const std::string& argument) const {
    return run_program({"timeout", "--foreground", "-s", "KILL", fmt::format("{:.4f}", seconds),
                        SACCADE_PROGRAM, command, study, argument});
  }
};

TEST_F(StudyFaults, ATeachThatIsKilledAtAnyMomentIsWholeOrAbsent) {
  std::set<int> acknowledged{0};
  // The moment of the kill hunts round the moment of the commit, however fast the machine is.
  double delay = seconds_for([&] { run("teach", {batch(0)}); }) / 4;
  int killed = 0;
  for (int n = 1; n < 30; ++n) {
    const bool done = killed_after(delay, "teach", batch(n)).status == 0;
    if (done) acknowledged.insert(n);
    killed += done ? 0 : 1;
    delay *= done ? 0.7 : 1.15;
    ASSERT_THAT(batches_kept(), testing::IsSupersetOf(acknowledged));
  }
  EXPECT_GT(killed, 0);
}

TEST_F(StudyFaults, AKilledAddOrRemoveIsWholeOrAbsent) {
  run("teach", {batch(0)});
  const fs::path more = write_table("more.csv", 1000, 3000);
  for (double delay = 0.01; status()["cases"] == 1000; delay *= 1.3)
    std::ignore = killed_after(delay, "add", more);
  EXPECT_EQ(status()["cases"], 3000);
  for (double delay = 0.01; status()["cases"] == 3000; delay *= 1.3)
    std::ignore = killed_after(delay, "remove", "p2999");
  EXPECT_EQ(read_file(study).find("p2999"), std::string::npos);
  EXPECT_THAT(batches_kept(), ElementsAre(0));
}

TEST_F(StudyFaults, AFullDiskLosesNothingAndSaysSo) {
  run("teach", {batch(0)});
  std::set<int> acknowledged{0};
  // A limit on the size of files fails writes as a full disk does: first the journal's, then the study's.
  const std::uintmax_t size = fs::file_size(study);
  int n = 0;
  for (const std::uintmax_t limit :
       {std::uintmax_t{1000}, std::uintmax_t{9000}, size / 2, size, size, size, size}) {
    const Finished run = run_program(
        {"prlimit", fmt::format("--fsize={}", limit), SACCADE_PROGRAM, "teach", study, batch(++n)});
    if (run.status == 0) {
      acknowledged.insert(n);
    } else {
      EXPECT_THAT(run.err, AllOf(HasSubstr("site.study"), HasSubstr("disk may be full")));
    }
    EXPECT_EQ(batches_kept(), acknowledged);
  }
  EXPECT_LE(acknowledged.size(), 3);
  EXPECT_EQ(run_program({"sh", "-c", R"("$0" next "$1" >/dev/full)", SACCADE_PROGRAM, study}).status, 2);
}

TEST_F(StudyFaults, CommandsAtOnceAllSucceed) {
  std::vector<std::future<Finished>> runs;
  const auto start = [&](const std::string& command, const std::vector<std::string>& arguments) {
    runs.push_back(std::async(std::launch::async, [=, this] { return attempt(command, arguments); }));
  };
  const fs::path more = write_table("more.csv", 1000, 2500);
  for (int n = 0; n < 6; ++n) {
    start("teach", {batch(n)});
    start(n % 2 == 0 ? "next" : "status", {});
    if (n < 2) start("add", {more});
  }
  start("remove", {"p999"});
  for (auto& one : runs) {
    const Finished finished = one.get();
    EXPECT_EQ(finished.status, 0) << finished.err;
  }
  EXPECT_EQ(batches_kept().size(), 6);
  EXPECT_EQ(status()["cases"], 2499);

  study = scratch / "new.study";
  runs.clear();
  for (int n = 0; n < 4; ++n) start("add", {more});
  for (auto& one : runs) EXPECT_EQ(one.get().status, 0);
  EXPECT_EQ(status()["cases"], 1500);
}

TEST_F(StudyFaults, AStudyFromANewerVersionIsRefusedUntouched) {
  std::fstream(study, std::ios::in | std::ios::out | std::ios::binary).seekp(63).put(99);  // the user version
  const std::string before = read_file(study);
  for (const Finished& run :
       {attempt("status"), attempt("next"), attempt("teach", {batch(0)}), attempt("set", {"--seed", "1"}),
        attempt("add", {scratch / "pool.csv"}), attempt("remove", {"p1"})}) {
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr("newer version"));
  }
  EXPECT_EQ(read_file(study), before);
}

TEST_F(StudyFaults, AStudyThatWasCutShortIsCalledDamaged) {
  fs::resize_file(study, fs::file_size(study) / 2);
  EXPECT_THAT(attempt("status").err, HasSubstr("site.study: the study is damaged"));
}

}  // namespace
}  // namespace saccade
