#include "cases/repeats.h"
#include "extract/catalogue.h"
#include "jobs/pipeline.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

Observer silent;

std::vector<std::string> answers_to(const std::vector<std::string>& names, int workers,
                                    const char* program = FAKE_WORKER,
                                    std::chrono::seconds limit = std::chrono::seconds(60),
                                    const std::function<void(std::size_t)>& on_finished = {}) {
  std::vector<Case> exams;
  exams.reserve(names.size());
  for (const std::string& name : names) exams.push_back({.photos = {{name}}});
  Pipeline({silent, program, workers, {}, limit}, profiles_for("").front()).analyse(exams, on_finished);
  std::vector<std::string> answers;
  answers.reserve(exams.size());
  for (const Case& exam : exams)
    answers.push_back(exam.status == Status::ok ? exam.photos[0].description.reason : exam.trouble);
  return answers;
}

TEST(Workers, AnswerInOrderPastASlowFile) {
  std::vector<std::string> names{"slow"};
  for (int i = 0; i < 500; ++i) names.push_back(std::to_string(i));
  EXPECT_EQ(answers_to(names, 3), names);
}

TEST(Workers, ACrashCostsOnlyItsOwnFile) {
  EXPECT_THAT(answers_to({"a", "crash", "poison", "b"}, 1),
              ElementsAre("a", AllOf(StartsWith("unreadable"), HasSubstr("crashed")), "poison", "b"));
}

TEST(Workers, AHangEndsAtTheTimeLimit) {
  EXPECT_THAT(answers_to({"hang", "a"}, 1, FAKE_WORKER, std::chrono::seconds(2)),
              ElementsAre(HasSubstr("too long"), "a"));
}

TEST(Workers, ThatCannotStartStopTheRun) {
  for (const char* program : {"/no/such/program", "/bin/true"}) {
    EXPECT_THAT(error_of([&] { answers_to({"a", "b"}, 2, program); }), HasSubstr("cannot start a worker"));
  }
}

TEST(Workers, StopWhenTheReceiverThrows) {
  const auto refuse = [](std::size_t /*finished*/) { throw Error("disk full"); };
  EXPECT_EQ(error_of([&] {
              answers_to({1000, "a"}, 2, FAKE_WORKER, std::chrono::seconds(60), refuse);
            }),
            "disk full");
}

TEST(Workers, AVideoThatCrashesOneKeepsItsEarlierFramesAndCostsNoOtherVideo) {
  const std::vector<Video> videos{{"v", "poison"}, {"w", "a"}, {"x", "torn"}, {"y", "b"}};
  std::vector<std::string> frames;
  Pipeline({silent, FAKE_WORKER}, listing_of("video-").profile)
      .analyse(videos, [&](const std::vector<Case>& cases) {
        for (const Case& one : cases) frames.push_back(one.id + one.trouble);
      });
  EXPECT_THAT(frames, ElementsAre("v#0", "w#0", "x#0",
                                  AllOf(StartsWith("x#1unreadable"), HasSubstr("crashed")), "y#0"));
}

TEST(Pipeline, ARepeatedPictureJoinsTwoPatientsWholeGroups) {
  const auto exam = [](const char* id, const char* group, std::uint64_t content) {
    return Case{
        .id = id, .group = group, .photos = {{.description = {.evidence = "some", .pixel_hash = content}}}};
  };
  std::vector exams{exam("a", "A", 1), exam("b", "B", 2), exam("c", "C", 3), exam("d", "B", 1)};
  EXPECT_THAT(group_repeated_pictures(exams), ElementsAre(std::pair("a", "d")));
  std::string groups;
  for (const Case& one : exams) groups += one.group;
  EXPECT_EQ(groups, "AACA");
}

}  // namespace
}  // namespace saccade
