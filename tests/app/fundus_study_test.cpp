#include "base/files.h"
#include "extract/catalogue.h"
#include "extract/retina/shipped.h"
#include "media/decode/encode.h"
#include "research/draw/paint.h"
#include "study/store/cases.h"
#include "study/store/store.h"
#include "tests/support/picture_files.h"
#include "tests/support/study_commands.h"

namespace saccade {
namespace {

class FundusStudy : public StudyCommands {
 protected:
  /// Exams e0, e1, ... of one eye; the odd ones are diseased.
  fs::path draw(int count) {
    for (int i = 0; i < count; ++i)
      scratch.write(fmt::format("in/e{}.jpg", i), jpeg_of({.grade = 3 * (i % 2), .patient = 10U + i}));
    return scratch / "in";
  }

  std::string photo_of(const std::string& id) {
    for (const Record& row : read_records(scratch.write("next.csv", run("next", {"-n", "99"}).out))) {
      if (row.at("case") == id) return row.at("photo_1");
    }
    return "";
  }

  /// Makes the study look as if a version with other detectors and one feature had made it.
  void make_outdated(const std::string& extractor = "fundus-default-0-earlier") {
    const Profile earlier{extractor, {"quality"}};
    Store old(study, extractor_catalogue());
    old.write([&] {
      for (const char* id : {"e0", "e1"}) {
        StoredCase one = old.cases.find(id).value();
        one.record.features = {1};
        for (Photo& photo : one.record.photos) photo.extractor = earlier.extractor;
        old.cases.replace_features(one.number, one.record);
        old.media.replace_photos(one.number, one.record.photos);
      }
      old.set_profile(earlier);
    });
  }

  std::string features() {
    run("export", {"--features", scratch / "exported.csv"});
    return read_file(scratch / "exported.csv");
  }
};

TEST_F(FundusStudy, StartsAsTheShippedModelAndLearnsTheSameFromRowsAsFromPhotographs) {
  const fs::path photos = draw(4);
  study = photos / "site.study";  // among the photographs, where it must not pass for one
  run("add", {photos});
  EXPECT_EQ(screen(photos), screen(photos, {"--refer-at", "any"}));
  const fs::path rows = scratch.write("rows.csv", features());
  const fs::path grades = scratch.write("g.csv", "case,grade\ne0,0\ne1,3\n");
  run("teach", {grades});
  const std::vector<Record> scores = screen(photos);
  EXPECT_EQ(scores[1].at("reason"), "graded by a physician: 3");
  EXPECT_THAT(run("export", {"--model", scratch / "m"}).err, Not(HasSubstr("holds the features")));

  study = scratch / "rows.study";
  run("add", {rows});
  run("teach", {grades});
  EXPECT_EQ(screen(rows), scores);
  EXPECT_THAT(attempt("set", {"--detectors", "classic"}).err, HasSubstr("came as a row of features"));
  EXPECT_THAT(attempt("add", {write_table("t.csv", 0, 5)}).err, HasSubstr("is for fundus exams"));
  EXPECT_THAT(run("add", {photos}).err, HasSubstr("Skipped 4 cases"));
  EXPECT_EQ(photo_of("e2"), photos / "e2.jpg");
}

TEST_F(FundusStudy, LearnsItsCamerasDustWithNoGradesAndStillSeesDisease) {
  const auto dusty = [&](const std::string& name, const EyeOptions& options) {
    cv::Mat3f light = to_light(draw_eye(options).picture);
    for (const cv::Point2f at : {cv::Point2f(0.3F, 0.2F), {0.5F, 0.85F}, {0.7F, 0.15F}, {0.4F, 0.12F}})
      paint(light, Blob{at, 0.004F, 0.7F}, {0.94F, 0.7F, 0.78F});
    scratch.write(name, encode_jpeg(to_bytes(light), 95));
  };
  for (std::uint64_t i = 0; i < 12; ++i) dusty(fmt::format("pool/e{}.jpg", i), {.patient = 30 + i});
  dusty("new/healthy.jpg", {.patient = 13});
  dusty("new/mild.jpg", {.grade = 1, .patient = 14});
  run("add", {scratch / "pool"});
  EXPECT_EQ(screen(scratch / "new", {"--refer-at", "any"})[0].at("decision"), "suspect");
  const std::vector<Record> scores = screen(scratch / "new");
  EXPECT_EQ(scores[0].at("decision"), "normal");
  EXPECT_EQ(scores[1].at("decision"), "suspect");

  ASSERT_EQ(
      run_saccade({"screen", scratch / "new/healthy.jpg", "-o", scratch / "alone", "--study", study}).status,
      0);
  EXPECT_EQ(read_records(scratch / "alone/scores.csv")[0].at("score"), scores[0].at("score"));
  EXPECT_THAT(read_file(scratch / "alone/report.html"),
              AllOf(HasSubstr("taken for dust"), HasSubstr(R"("no likely lesion")")));
}

TEST_F(FundusStudy, KnowsPhotographsByContent) {
  run("add", {draw(3)});
  fs::rename(scratch / "in", scratch / "moved");
  fs::create_directory(scratch / "moved/deeper");
  fs::rename(scratch / "moved/e1.jpg", scratch / "moved/deeper/other.jpg");
  fs::copy(scratch / "moved/e0.jpg", scratch / "moved/twin.jpg");
  EXPECT_THAT(run("add", {scratch / "moved"}).err,
              AllOf(HasSubstr("Analysed 0 new"), HasSubstr("Added 1 case"),
                    HasSubstr("3 cases in a new place"), HasSubstr(R"("e0" and "twin" hold the same)")));
  EXPECT_EQ(photo_of("e1"), scratch / "moved/deeper/other.jpg");
  EXPECT_THAT(features(), HasSubstr("\ntwin,e0,"));
  run("remove", {"e0"});
  EXPECT_THAT(features(), HasSubstr("\ntwin,twin,"));

  scratch.write("new/a.jpg", jpeg_of({.patient = 1}));
  scratch.write("new/e2.jpg", jpeg_of({.patient = 2}));
  EXPECT_THAT(run("add", {scratch / "new"}).err, HasSubstr(R"(another exam "e2", so this one is "e2~)"));
  EXPECT_THAT(run("add", {scratch / "new"}).err,
              AllOf(HasSubstr("Analysed 0 new"), HasSubstr("Added 0 cases")));
  EXPECT_EQ(status()["cases"], 5);
}

TEST_F(FundusStudy, KeepsAnUnreadableExamUntilItsFileIsMended) {
  const std::string whole = jpeg_of({.patient = 1});
  scratch.write("in/a.jpg", whole.substr(0, 5000));
  EXPECT_EQ(attempt("add", {scratch / "in"}).status, 1);
  EXPECT_EQ(status()["unreadable"], 1);
  EXPECT_THAT(next(5), IsEmpty());
  scratch.write("in/a.jpg", whole);
  EXPECT_THAT(run("add", {scratch / "in"}).err, HasSubstr("Mended 1 case"));
  EXPECT_THAT(next(5), ElementsAre("a"));
}

TEST_F(FundusStudy, AnAddThatWasKilledResumesWithoutAnalysingAnythingTwice) {
  const fs::path photos = draw(2);
  // Bytes after the end of a JPEG make another file of the same picture.
  for (int i = 2; i < 80; ++i)
    scratch.write(fmt::format("in/e{}.jpg", i), read_file(photos / "e0.jpg") + std::to_string(i));
  run("set");
  for (double delay = 1.3; status()["cases"] == 0; delay *= 1.3)
    run_program({"timeout", "--foreground", "-s", "KILL", std::to_string(delay), SACCADE_PROGRAM, "add",
                 study, photos, "-j", "1"});
  const int kept = status()["cases"];
  EXPECT_THAT(run("add", {photos}).err, AllOf(HasSubstr(fmt::format("Skipped {} case", kept)),
                                              HasSubstr(fmt::format("Analysed {} new", 80 - kept))));
  EXPECT_EQ(status()["cases"], 80);
}

TEST_F(FundusStudy, OtherDetectorsKeepTheGradesAndComputeTheFeaturesAgain) {
  const fs::path photos = draw(2);
  run("add", {photos});
  run("teach", {scratch.write("g.csv", "case,grade\ne1,3\n")});
  fs::rename(photos / "e0.jpg", scratch / "away.jpg");
  EXPECT_THAT(attempt("set", {"--detectors", "classic"}).err,
              HasSubstr("e0.jpg: this photograph of case \"e0\" has moved"));
  fs::rename(scratch / "away.jpg", photos / "e0.jpg");
  run("set", {"--detectors", "classic"});
  ASSERT_EQ(run_saccade({"features", photos, "-o", scratch / "f.csv", "--detectors", "classic"}).status, 0);
  EXPECT_EQ(features(), read_file(scratch / "f.csv"));
  EXPECT_EQ(status()["model"]["suspect"], 1);
  EXPECT_THAT(attempt("set", {"--pin", "1"}).err, HasSubstr("needs other detectors"));
}

TEST_F(FundusStudy, OfAnEarlierVersionKeepsItsGradesAndComputesItsFeaturesAgain) {
  const fs::path photos = draw(2);
  run("add", {photos});
  run("teach", {scratch.write("g.csv", "case,grade\ne1,3\n")});
  const std::string before = features();
  const std::vector<Record> scores = screen(photos);
  make_outdated();
  EXPECT_THAT(run("status").err, HasSubstr("features of 2 exams again"));
  EXPECT_EQ(features(), before);
  EXPECT_EQ(screen(photos), scores);

  make_outdated();
  fs::rename(photos, scratch / "moved");
  EXPECT_THAT(attempt("next").err, HasSubstr("has moved or changed"));
  EXPECT_EQ(log().size(), 1);
  run("add", {scratch / "moved"});
  EXPECT_EQ(features(), before);

  run("set", {"--pin", "latest"});
  make_outdated();
  EXPECT_THAT(attempt("next").err, HasSubstr("the pinned model needs the detectors of another version"));
  run("set", {"--detectors", "default", "--pin", "none"});
  EXPECT_EQ(features(), before);
}

TEST_F(FundusStudy, OfVersion02TakesTheNewFeaturesOnceItsPhotographsAreThere) {
  const std::string released = "fundus-default-1-c4c749e0";
  const fs::path photos = draw(2);
  run("add", {photos});
  const std::string before = features();
  make_outdated(released);
  fs::rename(photos, scratch / "away");
  EXPECT_THAT(features(), HasSubstr(released));
  fs::rename(scratch / "away", photos);
  EXPECT_EQ(features(), before);
}

}  // namespace
}  // namespace saccade
