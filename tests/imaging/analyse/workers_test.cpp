#include "imaging/analyse/pipeline.h"
#include "imaging/analyse/worker_pool.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

std::vector<std::string> answers_to(const std::vector<std::string>& names, int workers,
                                    const WorkerOptions& options = {{FAKE_WORKER}}) {
  std::vector<PhotoRequest> requests;
  requests.reserve(names.size());
  for (const std::string& name : names) requests.push_back({name, {}});
  std::vector<std::string> answers;
  analyse_in_order(requests, options, workers, [&](std::size_t /*index*/, const PhotoResult& result) {
    answers.push_back((result.summary.status == Status::ok ? "" : "unreadable: ") + result.summary.reason);
  });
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
  EXPECT_THAT(answers_to({"hang", "a"}, 1, {{FAKE_WORKER}, std::chrono::seconds(2)}),
              ElementsAre(HasSubstr("too long"), "a"));
}

TEST(Workers, ThatCannotStartStopTheRun) {
  for (const char* program : {"/no/such/program", "/bin/true"}) {
    EXPECT_THAT(error_of([&] {
                  answers_to({"a", "b"}, 2, {{program}});
                }),
                HasSubstr("cannot start a worker"));
  }
}

TEST(Workers, StopWhenTheReceiverThrows) {
  const std::vector<PhotoRequest> requests(1000, {"a", {}});
  const auto refuse = [](std::size_t /*index*/, const PhotoResult& /*result*/) { throw Error("disk full"); };
  EXPECT_EQ(error_of([&] { analyse_in_order(requests, {{FAKE_WORKER}}, 2, refuse); }), "disk full");
}

TEST(Pipeline, ARepeatedPictureJoinsTwoPatientsWholeGroups) {
  const auto exam = [](const char* id, const char* group, std::uint64_t content) {
    return Exam{{.id = id, .group = group}, {{.summary = {.evidence = PhotoEvidence{}, .content = content}}}};
  };
  std::vector exams{exam("a", "A", 1), exam("b", "B", 2), exam("c", "C", 3), exam("d", "B", 1)};
  EXPECT_THAT(group_repeated_pictures(exams), ElementsAre(std::pair("a", "d")));
  std::string groups;
  for (const Exam& one : exams) groups += one.record.group;
  EXPECT_EQ(groups, "AACA");
}

}  // namespace
}  // namespace saccade
