#include <nlohmann/json.hpp>

#include "base/files.h"
#include "media/decode/encode.h"
#include "media/decode/photograph.h"
#include "tests/support/picture_files.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

TEST(Inspect, DrawsASheetAndMasksThatLieOnThePhotograph) {
  Scratch scratch;
  const DrawnEye eye = draw_eye({.grade = 3, .patient = 7});
  const cv::Rect crop(0, 100, 1024, 850);
  const fs::path photo = scratch.write("a.png", encode_png(eye.picture(crop)));
  const Finished run =
      run_saccade({"inspect", photo, "-o", scratch / "sheet.png", "--masks", scratch / "masks"});
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(run.out, HasSubstr(", gradable"));
  EXPECT_EQ(read_photograph(scratch / "sheet.png").own_size.width, 2048);

  const cv::Mat3b vessels = read_photograph(scratch / "masks/vessels.png").pixels;
  ASSERT_EQ(vessels.size(), crop.size());
  EXPECT_GT(cv::mean(vessels, eye.vessels(crop) & eye.field(crop))[0],
            5 * cv::mean(vessels, ~eye.vessels(crop))[0]);
  const cv::Mat3b red = read_photograph(scratch / "masks/red.png").pixels;
  const auto is_marked = [&](const DrawnLesion& drawn) {
    return drawn.kind == kRed && crop.contains(drawn.at) && red(cv::Point(drawn.at) - crop.tl())[0] == 255;
  };
  EXPECT_GT(std::ranges::count_if(eye.lesions, is_marked), 15);

  EXPECT_THAT(run_saccade({"inspect", photo, "-o", photo}).err, HasSubstr("this is an input"));
  EXPECT_EQ(
      run_saccade({"inspect", scratch.write("cut.jpg", "\xFF\xD8\xFF"), "-o", scratch / "cut.png"}).status,
      2);
}

class Evaluate : public testing::Test {
 protected:
  Finished evaluate(const std::vector<std::string>& options) {
    std::vector<std::string> arguments{"evaluate", scores, grades};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return run_saccade(arguments);
  }

  Scratch scratch;
  fs::path scores = scratch.write(
      "scores.csv",
      "case,score,decision,reason\na,0.9,suspect,\nb,0.2,normal,\nc,0.3,suspect,ungradable: hazy\n"
      "d,0.1,normal,\nextra,0.5,suspect,\n");
  fs::path grades = scratch.write(
      "grades.csv", "exam,grade,site\na,0,north\na,3,north\nb,1,south\nc,0,north\nd,0,SOUTH\nlost,2,south\n");
};

TEST_F(Evaluate, GivesFiguresWorkedOutByHandAndNamesWhatItLeftOut) {
  const Finished run = evaluate({"--json", "--by", "Site"});
  auto figures = nlohmann::json::parse(run.out);
  EXPECT_EQ(figures["auc"]["estimate"], 0.75);
  EXPECT_EQ(figures["sensitivity"]["estimate"], 0.5);
  EXPECT_EQ(figures["specificity"]["estimate"], 0.5);
  EXPECT_EQ(figures["ungradable_rate"]["estimate"], 0.25);
  EXPECT_EQ(figures["subgroups"].size(), 2);
  EXPECT_EQ(figures["subgroups"]["Site = south"]["sensitivity"]["estimate"], 0);
  EXPECT_THAT(run.err, AllOf(HasSubstr("1 case with a score and no grade"),
                             HasSubstr("1 case with a grade and no score")));
  EXPECT_THAT(evaluate({}).out, HasSubstr("0.500 (0.013-0.987)"));
}

TEST_F(Evaluate, JudgesAtTheLineOfTheRunUnlessToldOtherwise) {
  scratch.write("run.json", R"({"program": "saccade", "options": {"refer_at": "moderate"}})");
  EXPECT_EQ(nlohmann::json::parse(evaluate({"--json"}).out)["diseased"], 1);
  EXPECT_EQ(nlohmann::json::parse(evaluate({"--json", "--refer-at", "any"}).out)["diseased"], 2);
}

TEST_F(Evaluate, RefusesGradesOfOtherCasesAndAnUnknownColumn) {
  EXPECT_THAT(evaluate({"--by", "camera"}).err, HasSubstr("no column named \"camera\""));
  scratch.write("grades.csv", "case,grade\nx,1\n");
  EXPECT_EQ(evaluate({}).status, 2);
}

TEST(Demo, SaysThatItsEyesAreDrawnAndLearnsItsOddCamera) {
  const Scratch scratch;
  const Finished run = run_saccade({"demo", "-o", scratch / "", "--exams", "90"});
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(read_file(scratch / "results/report.html"),
              AllOf(HasSubstr("These eyes are drawn"), HasSubstr("ROC curve"), HasSubstr("of drawn.study")));
  const auto cleared = [&](const char* folder) {
    return std::ranges::count(read_records(scratch / folder / "scores.csv"), "normal",
                              [](const Record& row) { return row.at("decision"); });
  };
  EXPECT_GT(cleared("results"), cleared("results-shipped"));
  EXPECT_GT(read_records(scratch / "video-before/events.csv").size(), 2);
  const std::vector<Record> events = read_records(scratch / "video-after/events.csv");
  ASSERT_EQ(events.size(), 1);
  EXPECT_EQ(events[0].at("start"), "170");
}

TEST(Demo, ReplacesItsOwnStudyButNotOneThatSomebodyGradedIn) {
  Scratch scratch;
  const std::vector<std::string> demo{"demo", "-o", scratch / "", "--exams", "1"};
  ASSERT_EQ(run_saccade(demo).status, 0);
  ASSERT_EQ(run_saccade(demo).status, 0);
  ASSERT_EQ(run_saccade({"teach", scratch / "drawn.study", scratch.write("g.csv", "case,grade\ndrawn-001,2")})
                .status,
            0);
  EXPECT_THAT(run_saccade(demo).err, HasSubstr("holds work of yours"));
}

}  // namespace
}  // namespace saccade
