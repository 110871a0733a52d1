#include "base/files.h"
#include "saccade/saccade.h"
#include "tests/support/picture_files.h"
#include "tests/support/study_commands.h"

namespace saccade {
namespace {

using Library = StudyCommands;

TEST_F(Library, AStudyAsksAndScreensAsTheProgramDoes) {
  const fs::path table = write_table("pool.csv", 0, 400);
  const Study own(scratch / "own.study");
  own.add({table});
  run("add", {table});
  for (int round = 0; round < 3; ++round) {
    EXPECT_FALSE(own.may_stop());
    std::vector<std::string> ids;
    std::map<std::string, std::string> grades;
    for (const Query& query : own.ask(10))
      grades[ids.emplace_back(query.id)] =
          cases.suspect[std::stoul(query.id.substr(1))] ? "suspect" : "normal";
    ASSERT_EQ(ids, next(10));
    own.teach(grades);
    run("teach", {write_grades(ids)});
  }
  own.export_model(scratch / "own.model");
  const fs::path later = write_table("later.csv", 400, 450);
  const std::vector<Record> expected = screen(later);
  for (const std::vector<Result>& results :
       {own.screen({later}), saccade::screen({later}, {.model = scratch / "own.model"})}) {
    ASSERT_EQ(results.size(), expected.size());
    for (std::size_t i = 0; i < results.size(); ++i)
      EXPECT_EQ(results[i].score, std::stod(expected[i].at("score")));
  }
  EXPECT_THAT(error_of([&] { own.teach({{"p1", "mld"}}); }), HasSubstr("mld"));
  EXPECT_THAT(error_of([&] { own.teach({{"nobody", "0"}}); }), HasSubstr("no case \"nobody\""));
}

TEST_F(Library, ADamagedPhotographIsReferredAndItsNoticeReachesTheCallerAndRunJson) {
  scratch.write("in/good.jpg", jpeg_of({}));
  scratch.write("in/torn.jpg", "\xff\xd8\xff");
  nlohmann::json heard;
  const auto hear = [&](const std::string& kind, const std::string& text) {
    heard.push_back({{"kind", kind}, {"text", text}});
  };
  const std::vector<Result> results = saccade::screen({scratch / "in"}, {.on_notice = hear});
  ASSERT_EQ(results.size(), 2);
  EXPECT_FALSE(results[0].suspect);
  EXPECT_TRUE(results[1].suspect);
  EXPECT_EQ(heard.at(0)["kind"], "unreadable");
  run_saccade({"screen", scratch / "in", "-o", scratch / "out"});
  EXPECT_EQ(nlohmann::json::parse(read_file(scratch / "out/run.json"))["notices"], heard);
  EXPECT_THAT(error_of([&] { std::ignore = saccade::screen({scratch / "in"}, {.worker = "/no/such"}); }),
              HasSubstr("/no/such"));
}

TEST_F(Library, LearnsAndAsksInMemory) {
  const std::vector<float> values{0, 1, 2, 3, 7, 8, 9, 10};
  IncrementalModel model;
  model.learn({values, 1}, {false, false, false, false, true, true, true, true});
  const IncrementalModel before = model;
  model.relabel(3, true);
  EXPECT_GT(model.probabilities({values, 1})[3], before.probabilities({values, 1})[3]);
  EXPECT_THAT(rows_to_ask({values, 1}, {0, 1, 2, 5, 6, 7}, {false, false, false, true, true, true}, 9),
              testing::UnorderedElementsAre(3, 4));
  EXPECT_THAT(error_of([&] { model.learn({values, 3}, {}); }), HasSubstr("whole rows"));
}

}  // namespace

}  // namespace saccade
