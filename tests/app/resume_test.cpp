#include <fmt/core.h>

#include "base/files.h"
#include "jobs/journal.h"
#include "media/decode/encode.h"
#include "media/decode/encode_video.h"
#include "research/draw/eye.h"
#include "research/draw/passage.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

TEST(Journal, KeepsWholeEntriesOfItsVersionOnly) {
  Scratch scratch;
  {
    Journal journal(scratch / "j", "1");
    journal.keep("a", "first");
    journal.keep("b", "second");
    EXPECT_THAT(error_of([&] { Journal(scratch / "j", "1").finish(); }), HasSubstr("another run"));
  }
  EXPECT_FALSE(Journal(scratch / "j", "2").has("a"));
  const std::string whole = read_file(scratch / "j");
  for (const std::string& damaged :
       {whole.substr(0, whole.size() - 1), whole.substr(0, whole.size() - 1) + "?"}) {
    scratch.write("j", damaged);
    Journal(scratch / "j", "1").keep("c", "third");
    const Journal journal(scratch / "j", "1");
    EXPECT_FALSE(journal.has("b"));
    EXPECT_EQ(journal.get("a") + journal.get("c"), "firstthird");
  }
}

class Resuming : public testing::Test {
 protected:
  /// As if the disk had filled up, which stops a run at the same place every time.
  static Finished with_little_room(int bytes, std::vector<std::string> words) {
    words.insert(words.begin(), {"prlimit", fmt::format("--fsize={}", bytes), SACCADE_PROGRAM});
    return run_program(std::move(words));
  }

  void draw(int number, std::uint64_t seed) {
    scratch.write(fmt::format("photos/{}.jpg", number), encode_jpeg(draw_eye({.patient = seed}).picture, 90));
  }

  Scratch scratch;
};

TEST_F(Resuming, ScreenKeepsFinishedPhotographsUnlessTheyHaveChanged) {
  for (int i = 0; i < 6; ++i) draw(i, i);
  const auto screen_into = [&](const char* folder) {
    return std::vector<std::string>{"screen", scratch / "photos", "-o", scratch / folder, "--findings"};
  };
  ASSERT_EQ(run_saccade(screen_into("whole")).status, 0);
  const auto picture = static_cast<int>(fs::file_size(scratch / "whole/report-pictures/000001.jpg"));
  EXPECT_EQ(with_little_room(9 * picture / 2, screen_into("resumed")).status, 2);
  EXPECT_FALSE(fs::exists(scratch / "resumed/scores.csv"));

  draw(1, 99);
  EXPECT_THAT(run_saccade(screen_into("resumed")).err,
              testing::ContainsRegex("Took [1-3] photographs? from an interrupted run"));
  ASSERT_EQ(run_saccade(screen_into("whole")).status, 0);
  for (const char* name : {"scores.csv", "findings.csv", "report.html", "report-pictures/000001.jpg",
                           "report-pictures/000002.jpg"})
    EXPECT_TRUE(read_file(scratch / "resumed" / name) == read_file(scratch / "whole" / name)) << name;
  EXPECT_FALSE(fs::exists(scratch / "resumed/.saccade-journal"));
}

TEST_F(Resuming, FeaturesKeepsFinishedVideos) {
  for (const int frames : {10, 200}) {
    const DrawnPassage passage(frames, {});
    scratch.write(fmt::format("videos/{}.mp4", frames),
                  encode_mp4(frames, 10, [&](int number) { return passage.frame(number); }));
  }
  const std::vector<std::string> words{"features", scratch / "videos", "--encoder", "texture",
                                       "-o",       scratch / "f.csv"};
  EXPECT_EQ(with_little_room(40'000, words).status, 2);
  EXPECT_FALSE(fs::exists(scratch / "f.csv"));
  EXPECT_THAT(run_saccade(words).err, HasSubstr("Took 1 video"));
  const std::string resumed = read_file(scratch / "f.csv");
  EXPECT_THAT(run_saccade(words).err, Not(HasSubstr("Took")));
  EXPECT_TRUE(read_file(scratch / "f.csv") == resumed);
}

}  // namespace
}  // namespace saccade
