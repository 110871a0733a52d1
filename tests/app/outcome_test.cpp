#include <opencv2/imgproc.hpp>

#include "base/files.h"
#include "media/decode/encode.h"
#include "tests/support/picture_files.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

class Outcomes : public testing::Test {
 protected:
  void photograph(const std::string& exam, int left_grade, int right_grade, Flaw left_flaw = Flaw::none) {
    const std::uint64_t patient = ++patients;
    scratch.write("in/" + exam + "_left.jpg", jpeg_of({left_grade, Eye::left, left_flaw, patient}));
    scratch.write("in/" + exam + "_right.jpg", jpeg_of({right_grade, Eye::right, Flaw::none, patient}));
  }

  std::map<std::string, Record> screen(const fs::path& input = "in", std::vector<std::string> options = {}) {
    options.insert(options.begin(), {"screen", scratch / input, "-o", scratch / "out"});
    const Finished run = run_saccade(options);
    EXPECT_LE(run.status, 1) << run.err;
    std::map<std::string, Record> by_case;
    for (const Record& row : read_records(scratch / "out/scores.csv")) by_case[row.at("case")] = row;
    return by_case;
  }

  [[nodiscard]] Record eye(const std::string& exam, const std::string& side) const {
    for (const Record& row : read_records(scratch / "out/eyes.csv")) {
      if (row.at("case") == exam && row.at("eye") == side) return row;
    }
    return {};
  }

  Scratch scratch;
  std::uint64_t patients = 0;
};

TEST_F(Outcomes, SayWhatToDoAndDiseaseOutranksQuality) {
  photograph("well", 0, 0);
  photograph("mild", 1, 0);
  photograph("severe", 4, 0);
  photograph("hazy", 0, 0, Flaw::haze);
  photograph("hazy-severe", 0, 4, Flaw::haze);
  photograph("cut-severe", 0, 4);
  scratch.write("in/cut-severe_left.jpg", "");
  scratch.write("in/half_right.jpg", jpeg_of({.patient = 1}));
  scratch.write("in/unnamed.jpg", jpeg_of({.side = Eye::left, .patient = 4}));
  auto scores = screen();
  for (const auto& [exam, outcome] : std::map<std::string, std::string>{{"well", "clear"},
                                                                        {"mild", "refer"},
                                                                        {"severe", "urgent"},
                                                                        {"hazy", "retake"},
                                                                        {"hazy-severe", "urgent"},
                                                                        {"cut-severe", "urgent"},
                                                                        {"half", "incomplete"},
                                                                        {"unnamed", "clear"}}) {
    EXPECT_EQ(scores[exam]["outcome"], outcome) << exam;
    EXPECT_EQ(scores[exam]["decision"], outcome == "clear" || outcome == "incomplete" ? "normal" : "suspect")
        << exam;
  }
  EXPECT_THAT(scores["hazy-severe"]["reason"],
              AllOf(StartsWith("ungradable (left eye)"), HasSubstr("; may ")));
  EXPECT_THAT(scores["half"]["reason"], HasSubstr("the left eye is missing"));

  EXPECT_EQ(eye("severe", "right")["grade"], "0");
  EXPECT_GE(eye("severe", "left")["grade"], "3");
  EXPECT_EQ(scores["severe"]["grade"], eye("severe", "left")["grade"]);
  EXPECT_EQ(eye("unnamed", "left")["grade"], "0");
  EXPECT_EQ(eye("hazy", "left")["status"], "ungradable");
  EXPECT_EQ(eye("hazy", "left")["grade"], "");
  EXPECT_EQ(eye("cut-severe", "left")["status"], "unreadable");
  double total = 0;
  for (const char* chance : {"p0", "p1", "p2", "p3", "p4"}) total += std::stod(eye("mild", "left")[chance]);
  EXPECT_NEAR(total, 1, 1e-5);

  ASSERT_LE(run_saccade({"features", scratch / "in", "-o", scratch / "rows.csv"}).status, 1);
  const Record from_photograph = eye("severe", "left");
  for (auto [exam, row] : screen("rows.csv")) {
    row["reason"] = scores[exam]["reason"];  // a row does not keep the name of a flaw
    EXPECT_EQ(row, scores[exam]);
  }
  EXPECT_EQ(eye("severe", "left"), from_photograph);
}

TEST_F(Outcomes, AnEyeWhoseMaculaIsNotShownIsNeverCleared) {
  const DrawnEye drawn = draw_eye({.patient = 1});
  const int width = drawn.picture.rows;
  cv::Mat3f shade(drawn.picture.size(), cv::Vec3f::all(1));
  cv::circle(shade, drawn.fovea, width / 7, cv::Scalar::all(0.15), cv::FILLED);
  cv::blur(shade, shade, {width / 12, width / 12});
  cv::Mat3b shadowed;
  cv::multiply(drawn.picture, shade, shadowed, 1, CV_8U);
  const cv::Rect round_disc(cv::Point(drawn.disc) - cv::Point(width, width) / 5,
                            cv::Size(width, width) * 2 / 5);
  scratch.write("shadow.jpg", encode_jpeg(shadowed, 92));
  scratch.write("disc.jpg", encode_jpeg(drawn.picture(round_disc & cv::Rect({}, shade.size())).clone(), 92));
  scratch.write("whole.jpg", encode_jpeg(drawn.picture, 92));
  scratch.write("exams.csv",
                "image,exam,eye\nshadow.jpg,shadow,right\ndisc.jpg,disc,right\nshadow.jpg,again,right\nwhole."
                "jpg,again,right\n");
  for (const char* detectors : {"classic", "default"}) {
    auto scores = screen("exams.csv", {"--detectors", detectors});
    for (const char* exam : {"shadow", "disc"})
      EXPECT_EQ(scores[exam]["outcome"], "retake") << detectors << ", " << exam;
    EXPECT_EQ(read_records(scratch / "out/photos.csv")[0]["status"], "ungradable") << detectors;
    if (detectors == std::string_view("classic")) continue;
    EXPECT_EQ(scores["shadow"]["reason"], "ungradable (right eye): the macula is in shadow or glare");
    EXPECT_THAT(scores["again"]["reason"], Not(StartsWith("ungradable")));
  }
}

TEST_F(Outcomes, TwoLeftEyesAreTakenAgainButACameraThatTurnsItsPicturesIsNoFault) {
  scratch.write("in/twice_left.jpg", jpeg_of({.side = Eye::left, .patient = 1}));
  scratch.write("in/twice_right.jpg", jpeg_of({.side = Eye::left, .patient = 4}));
  scratch.write("in/turned_left.jpg", jpeg_of({.side = Eye::right, .patient = 1}));
  scratch.write("in/turned_right.jpg", jpeg_of({.side = Eye::left, .patient = 4}));
  auto scores = screen();
  EXPECT_EQ(scores["twice"]["outcome"], "retake");
  EXPECT_EQ(scores["twice"]["reason"], "ungradable (right eye): both pictures are of a left eye");
  EXPECT_EQ(scores["turned"]["outcome"], "clear");
}

TEST_F(Outcomes, APhysicianDecidesThemAndTheModelsOwnGradesTeachNothing) {
  photograph("well", 0, 0);
  photograph("severe", 4, 0);
  const fs::path study = scratch / "site.study";
  ASSERT_EQ(run_saccade({"add", study, scratch / "in"}).status, 0);
  screen();
  for (const char* result : {"out/scores.csv", "out/eyes.csv"})
    EXPECT_THAT(run_saccade({"teach", study, scratch / result}).err, HasSubstr("is the model's"));
  ASSERT_EQ(
      run_saccade({"teach", study, scratch.write("grades.csv", "case,grade\nwell,3\nsevere,0\n")}).status, 0);
  auto scores = screen("in", {"--study", study});
  EXPECT_EQ(scores["well"]["outcome"], "urgent");
  EXPECT_EQ(scores["severe"]["outcome"], "clear");
}

}  // namespace
}  // namespace saccade
