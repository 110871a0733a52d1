// Studies of wide tables stay small, on the disk and in memory.

#include "tests/support/study_commands.h"

#include "base/files.h"
#include "base/random.h"

namespace saccade {
namespace {

class WideStudy : public StudyCommands {
 protected:
  /// With this many megabytes for its data.
  static Finished within(int megabytes, std::vector<std::string> words) {
    words.insert(words.begin(), {"prlimit", fmt::format("--data={}000000", megabytes), SACCADE_PROGRAM});
    words.insert(words.end(), {"--threads", "2"});
    return run_program(std::move(words));
  }

  static bool is_sanitized() {
#ifdef __SANITIZE_ADDRESS__
    return true;
#else
    return false;
#endif
  }

  Random random{1};
};

TEST_F(WideStudy, OfMostlyZerosIsLearnedInLessMemoryThanItsValuesWouldTake) {
  if (is_sanitized()) GTEST_SKIP() << "the sanitizer takes more than any limit";
  const auto drawn = [&](const char* name) {
    std::string text;
    for (int i = 0; i < 10'000; ++i)
      text += fmt::format("{} {}:1 {}:0.5 10000:{}\n", static_cast<int>(i % 5 == 0),
                          1 + random.below(3) + (i % 5 == 0 ? 3 : 0), 10 + random.below(50), i % 2);
    return scratch.write(name, text);
  };
  const Finished added = within(300, {"add", study, drawn("known.libsvm")});
  ASSERT_EQ(added.status, 0) << added.err;
  EXPECT_LT(file_size(study), 20'000'000);
  const std::vector<Record> scores = screen(drawn("new.libsvm"));
  for (std::size_t i = 0; i < scores.size(); ++i)
    ASSERT_EQ(std::stod(scores[i].at("score")) > 0.5, i % 5 == 0) << i;
}

TEST_F(WideStudy, ThatFindsNoMemoryNamesItsInputAndLeavesNoStudy) {
  if (is_sanitized()) GTEST_SKIP() << "the sanitizer takes more than any limit";
  std::string text = "a,b\n";
  for (int i = 0; i < 2'000'000; ++i) text += "1,2\n";
  const Finished added = within(150, {"add", study, scratch.write("vast.csv", text)});
  EXPECT_EQ(added.status, 2);
  EXPECT_THAT(added.err, testing::ContainsRegex("not enough memory for .*vast.csv"));
  EXPECT_FALSE(exists(study));
}

TEST_F(WideStudy, GrowsLittleWithEachModelAndRestoresAnyOfThem) {
  constexpr int kColumns = 600;
  std::string text = "case";
  for (int j = 0; j < kColumns; ++j) text += fmt::format(",f{}", j);
  std::vector<std::string> ids;
  for (std::size_t i = 0; i < 600; ++i) {
    text += '\n' + ids.emplace_back(fmt::format("p{}", i));
    for (int j = 0; j < kColumns; ++j)
      text += fmt::format(",{:.2f}", random.normal() + (cases.suspect[i] && j < 30 ? 1.F : 0.F));
  }
  run("add", {scratch.write("wide.csv", text)});
  run("teach", {write_grades({ids.begin(), ids.begin() + 400})});
  const std::uintmax_t before = file_size(study);
  std::vector<std::string> models;
  for (std::size_t i = 400; i < 420; i += 2) {
    run("teach", {write_grades({ids[i], ids[i + 1]})});
    run("export", {"--model", scratch / "site.model"});
    models.push_back(read_file(scratch / "site.model"));
  }
  EXPECT_LT(file_size(study) - before, 2 * models.back().size());
  run("set", {"--pin", "6"});
  run("export", {"--model", scratch / "site.model"});
  EXPECT_TRUE(read_file(scratch / "site.model") == models[3]);
}

}  // namespace
}  // namespace saccade
