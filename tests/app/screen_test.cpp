#include <nlohmann/json.hpp>
#include <opencv2/imgproc.hpp>
#include <set>

#include "base/files.h"
#include "media/decode/encode.h"
#include "research/draw/not_retina.h"
#include "research/draw/spoil.h"
#include "tests/support/picture_files.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

class Screen : public testing::Test {
 protected:
  Finished screen(const fs::path& input, const std::vector<std::string>& options = {},
                  const fs::path& output = "out") {
    std::vector<std::string> arguments{"screen", scratch / input, "-o", scratch / output};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return run_saccade(arguments);
  }

  [[nodiscard]] std::map<std::string, Record> scores(const fs::path& output = "out") const {
    std::map<std::string, Record> by_case;
    for (const Record& record : read_records(scratch / output / "scores.csv"))
      by_case[record.at("case")] = record;
    return by_case;
  }

  void write_small_clinic() {
    scratch.write("in/well.jpg", jpeg_of({.patient = 1}));
    scratch.write("in/sick_left.jpg", jpeg_of({.grade = 3, .side = Eye::left, .patient = 2}));
    scratch.write("in/sick_right.jpg", jpeg_of({.patient = 2}));
    scratch.write("in/blurred.jpg", jpeg_of({.flaw = Flaw::blur, .patient = 3}));
  }

  Scratch scratch;
};

TEST_F(Screen, TwoEyesOnOnePictureAreNeverCleared) {
  cv::Mat3b pair;
  cv::hconcat(draw_eye({.patient = 1}).picture, draw_eye({.grade = 4, .side = Eye::left}).picture, pair);
  scratch.write("in/pair.jpg", encode_jpeg(pair, 92));
  screen("in");
  EXPECT_EQ(scores()["pair"]["decision"], "suspect");
  EXPECT_THAT(scores()["pair"]["reason"], HasSubstr("several fields"));
}

TEST_F(Screen, GivesEachExamAScoreADecisionAndAPicture) {
  write_small_clinic();
  const Finished run = screen("in");
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, IsEmpty());
  EXPECT_THAT(run.err,
              AllOf(HasSubstr("3 exams with 4 photographs"), HasSubstr("eye suffix"), Not(HasSubstr("\r"))));
  auto by_case = scores();
  EXPECT_EQ(by_case["well"]["decision"], "normal");
  EXPECT_EQ(by_case["sick"]["decision"], "suspect");
  EXPECT_GT(std::stod(by_case["sick"]["score"]), 0.9);
  EXPECT_THAT(by_case["blurred"]["reason"], StartsWith("ungradable"));
  EXPECT_THAT(by_case["blurred"]["score"], Not(IsEmpty()));
  EXPECT_EQ(read_records(scratch / "out/photos.csv")[1]["eye"], "left");
  EXPECT_TRUE(fs::exists(scratch / "out/report-pictures/000004.jpg"));
  for (const auto& entry : fs::recursive_directory_iterator(scratch / "out")) {
    EXPECT_EQ(entry.status().permissions() & (fs::perms::group_all | fs::perms::others_all), fs::perms::none)
        << entry;
  }
}

TEST_F(Screen, BadInputGetsItsRowAndReasonAndIsNeverNormal) {
  const cv::Mat3b well = draw_eye({.patient = 1}).picture;
  const std::string jpeg = encode_jpeg(well, 92);
  cv::Mat grey, tiny;
  cv::cvtColor(well, grey, cv::COLOR_RGB2GRAY);
  cv::resize(well, tiny, {200, 200}, 0, 0, cv::INTER_AREA);
  Random random(1);
  const std::map<std::string, std::pair<std::string, std::string>> files{
      {"cut", {jpeg.substr(0, jpeg.size() * 9 / 10), "unreadable (left eye): the JPEG data is cut short"}},
      {"empty", {"", "unreadable (left eye): the file is empty"}},
      {"letter", {"Dear colleague", "unreadable"}},
      {"black", {encode_jpeg(cv::Mat3b::zeros(600, 800), 90), "ungradable (left eye): no field of view"}},
      {"selfie", {encode_jpeg(draw_not_retina(Subject::face, random), 90), "ungradable"}},
      {"grey", {encode_png(grey), "ungradable (left eye): a grey-scale picture"}},
      {"negative", {encode_jpeg(cv::Mat(~well), 90), "ungradable (left eye): not the colours"}},
      {"tiny", {encode_png(tiny), "ungradable (left eye): the field is under 320"}}};
  scratch.write("well.jpg", jpeg);
  std::string manifest = "image,exam,eye\nwell.jpg,well,right\ngone.jpg,missing,\n";
  for (const auto& [name, file] : files) {
    scratch.write(name + ".jpg", file.first);
    manifest +=
        fmt::format("{0}.jpg,{0},left\nwell.jpg,{0}-beside-well,right\n{0}.jpg,{0}-beside-well,left\n", name);
  }
  const Finished run = screen(scratch.write("exams.csv", manifest));
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, AllOf(HasSubstr("cut.jpg: unreadable"), HasSubstr("hold the same picture")));
  auto by_case = scores();
  EXPECT_EQ(by_case.size(), 2 + 2 * files.size());
  EXPECT_EQ(by_case["well"]["decision"], "normal");
  EXPECT_EQ(by_case["missing"], (Record{{"case", "missing"},
                                        {"score", ""},
                                        {"decision", "suspect"},
                                        {"reason", "unreadable: the file is missing"},
                                        {"outcome", "retake"},
                                        {"grade", ""},
                                        {"urgency", ""}}));
  for (const auto& [name, file] : files) {
    for (const std::string& id : {name, name + "-beside-well"}) {
      EXPECT_EQ(by_case[id]["decision"], "suspect") << id;
      EXPECT_THAT(by_case[id]["reason"], StartsWith(file.second)) << id;
    }
  }
}

TEST_F(Screen, SurroundsDatesCropsAndStretchesAreOrdinaryInput) {
  Random random(1);
  for (const int grade : {0, 3}) {
    const DrawnEye eye = draw_eye({.grade = grade, .patient = 4});
    std::map<std::string, cv::Mat3b> forms{{"white", eye.picture.clone().setTo(255, eye.field == 0)},
                                           {"dated", eye.picture.clone()},
                                           {"cropped", eye.picture.rowRange(170, 854)}};
    stamp_date(forms["dated"], random);
    cv::resize(eye.picture, forms["stretched"], {1300, 800});
    for (const auto& [name, picture] : forms)
      scratch.write(fmt::format("in/{}-{}.jpg", grade, name), encode_jpeg(picture, 92));
    scratch.write(fmt::format("in/{}-dicom", grade),
                  dicom_of(eye.picture, {.patient = fmt::format("{}p", grade), .ybr = true}));
  }
  EXPECT_EQ(screen("in").status, 0);
  EXPECT_EQ(scores().size(), 10);
  for (const auto& [id, record] : scores()) {
    EXPECT_THAT(record.at("reason"), StartsWith(id[0] == '0' ? "score below" : "score reaches")) << id;
  }
}

TEST_F(Screen, ResultsDoNotDependOnTheNumberOfThreads) {
  write_small_clinic();
  for (const char* set : {"default", "classic"}) {
    for (const char* threads : {"1", "3"})
      ASSERT_EQ(screen("in", {"--findings", "--detectors", set, "-j", threads}, threads).status, 0);
    for (const char* name : {"scores.csv", "photos.csv", "findings.csv", "report.html"}) {
      EXPECT_TRUE(read_file(scratch / "1" / name) == read_file(scratch / "3" / name)) << set << ' ' << name;
    }
  }
}

TEST_F(Screen, FeaturesScoreExactlyAsTheirPhotographs) {
  write_small_clinic();
  scratch.write("in/empty.jpg", "");
  for (const char* set : {"default", "classic"}) {
    ASSERT_EQ(run_saccade({"features", scratch / "in", "-o", scratch / "f.csv", "--detectors", set}).status,
              1);
    EXPECT_THAT(read_file(scratch / "f.csv"), StartsWith("case,group,extractor,status,quality,"));
    screen("in", {"--detectors", set}, "photos");
    EXPECT_EQ(screen("f.csv", {"--detectors", set}, "rows").status, 1);
    auto from_rows = scores("rows");
    for (const auto& [id, record] : scores("photos")) {
      EXPECT_EQ(from_rows[id]["score"], record.at("score"));
      EXPECT_EQ(from_rows[id]["decision"], record.at("decision"));
    }
  }
  EXPECT_THAT(screen("f.csv").err, HasSubstr("come from \"fundus-classic"));
}

TEST_F(Screen, FindingsAreInThePhotographsOwnPixels) {
  const DrawnEye eye = draw_eye({.grade = 1, .patient = 5});
  cv::Mat3b large = cv::Mat3b::zeros(2200, 3000);
  cv::resize(eye.picture, large(cv::Rect(600, 100, 2048, 2048)), {2048, 2048});
  ASSERT_EQ(screen(scratch.write("a.jpg", encode_jpeg(large, 95)), {"--findings"}).status, 0);
  std::map<std::string, cv::Point2f> first;
  std::set<std::string> types;
  for (const Record& row : read_records(scratch / "out/findings.csv")) {
    first.try_emplace(row.at("kind"), (std::stof(row.at("x")) - 600) / 2, (std::stof(row.at("y")) - 100) / 2);
    if (row.at("kind") == "red" && std::stof(row.at("probability")) > 0.8F) types.insert(row.at("type"));
  }
  EXPECT_THAT(types, ElementsAre("microaneurysm"));
  EXPECT_LT(cv::norm(first.at("disc") - eye.disc), 40);
  EXPECT_LT(cv::norm(first.at("fovea") - eye.fovea), 40);
  EXPECT_TRUE(std::ranges::any_of(
      eye.lesions, [&](const DrawnLesion& drawn) { return cv::norm(drawn.at - first.at("red")) < 3; }));
}

TEST_F(Screen, TheModerateLineScoresMildDiseaseLowerAndIsRecorded) {
  scratch.write("mild.jpg", jpeg_of({.grade = 1, .patient = 6}));
  screen("mild.jpg", {}, "any");
  screen("mild.jpg", {"--refer-at", "Moderate"});
  EXPECT_LT(std::stod(scores()["mild"]["score"]), std::stod(scores("any")["mild"]["score"]));
  EXPECT_EQ(nlohmann::json::parse(read_file(scratch / "out/run.json"))["options"]["refer_at"], "moderate");
}

TEST_F(Screen, NeverOverwritesAnInputOrAStrangersFile) {
  const std::string manifest = "image\na.jpg\n";
  scratch.write("a.jpg", "");
  scratch.write("out/photos.csv", manifest);
  EXPECT_THAT(screen("out/photos.csv").err, HasSubstr("this is an input"));
  EXPECT_THAT(screen("a.jpg").err, HasSubstr("not from an earlier run"));
  EXPECT_EQ(
      run_saccade({"features", scratch / "out/photos.csv", "-o", scratch / "out/../out/photos.csv"}).status,
      2);
  EXPECT_EQ(read_file(scratch / "out/photos.csv"), manifest);
}

TEST_F(Screen, ASecondRunLeavesNothingOfTheFirstAndDoesNotScreenItsPictures) {
  scratch.write("in/a.jpg", jpeg_of({}));
  scratch.write("in/b.jpg", jpeg_of({.patient = 1}));
  screen("in", {"--findings"}, "in/out");
  fs::remove(scratch / "in/b.jpg");
  EXPECT_EQ(screen("in", {}, "in/out").status, 0);
  EXPECT_EQ(scores("in/out").size(), 1);
  EXPECT_FALSE(fs::exists(scratch / "in/out/findings.csv"));
  EXPECT_FALSE(fs::exists(scratch / "in/out/report-pictures/000002.jpg"));
}

TEST_F(Screen, MistakenCommandsDoNothingAndSaySo) {
  for (const Finished& run : {screen("absent"), screen("absent", {"--detectors", "best"}), run_saccade({}),
                              run_saccade({"scren"})}) {
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, Not(IsEmpty()));
  }
  EXPECT_FALSE(fs::exists(scratch / "out"));
}

}  // namespace
}  // namespace saccade
