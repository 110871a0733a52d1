// A grade covers only what its grader saw, and belongs to one patient.

#include "base/files.h"
#include "media/decode/encode_video.h"
#include "research/draw/passage.h"
#include "tests/support/picture_files.h"
#include "tests/support/study_commands.h"

namespace saccade {
namespace {

/// Exam "10" has a diseased left eye and a healthy right one.
class TwoEyes : public StudyCommands {
 protected:
  void put_left() { scratch.write("in/10_left.jpg", jpeg_of({.grade = 4, .side = Eye::left, .patient = 2})); }
  void put_right() { scratch.write("in/10_right.jpg", jpeg_of({.patient = 2})); }
  void add_both() {
    put_left();
    put_right();
    run("add", {scratch / "in"});
  }
  std::string teach(const std::string& sheet) {
    return run("teach", {scratch.write("sheet.csv", sheet)}).err;
  }

  std::vector<Record> decisions() {
    run("export", {"--scores", scratch / "s.csv"});
    return read_records(scratch / "s.csv");
  }
  std::string verdict() {
    const Record row = decisions().at(0);
    return row.at("decision") + ", " + row.at("reason");
  }

  static constexpr const char* kCleared = "normal, graded by a physician: 0";
  const testing::Matcher<std::string> by_model = AllOf(StartsWith("suspect"), Not(HasSubstr("physician")));
};

TEST_F(TwoEyes, KeepTheirOwnGradesAndTheExamHasTheWorst) {
  add_both();
  teach("case,eye,grade\n10,left,4\n");
  teach("case,eye,grade\n10,OD,0\n");
  EXPECT_EQ(verdict(), "suspect, graded by a physician: 4");
  EXPECT_EQ(status()["model"]["suspect"], 1);
  EXPECT_THAT(teach("case,eye,grade\n10,L,4\n10,R,0\n"), HasSubstr("Skipped 2 grades"));
  EXPECT_EQ(log().at(1).at("eye"), "right");

  study = scratch / "rebuilt.study";
  run("add", {scratch / "in"});
  run("teach", {scratch / "log.csv"});
  EXPECT_EQ(verdict(), "suspect, graded by a physician: 4");
  EXPECT_THAT(teach("case,eye,grade\n10,left,0\n"), HasSubstr("1 correction"));
  EXPECT_EQ(verdict(), kCleared);
}

TEST_F(TwoEyes, OneThatIsUngradedLeavesTheExamToTheModelInSheetsAndManifests) {
  put_left();
  put_right();
  const std::string by_file = "image,exam,grade\nin/10_left.jpg,10,\nin/10_right.jpg,10,0\n";
  run("add", {scratch.write("m.csv", by_file)});
  EXPECT_THAT(verdict(), by_model);
  for (const std::string& sheet : {by_file, std::string("case,eye,grade\n10,left,\n10,right,0\n")}) {
    fs::remove(study);
    run("add", {scratch / "in"});
    EXPECT_THAT(teach(sheet), HasSubstr("do not cover every photograph"));
    EXPECT_THAT(verdict(), by_model);
    EXPECT_EQ(screen(scratch / "in").at(0).at("decision"), "suspect");
    EXPECT_EQ(status()["model"]["normal"], 0);
    EXPECT_THAT(next(5), ElementsAre("10"));
  }
}

TEST_F(TwoEyes, ALateOneJoinsItsExamAndIsAskedAbout) {
  put_right();
  run("add", {scratch / "in"});
  teach("case,grade\n10,0\n");
  EXPECT_EQ(verdict(), kCleared);
  put_left();
  EXPECT_THAT(run("add", {scratch / "in/10_left.jpg"}).err, HasSubstr("came late"));
  EXPECT_EQ(decisions().size(), 1);
  EXPECT_THAT(verdict(), by_model);
  EXPECT_EQ(log().at(1).at("strategy"), "arrival");
  EXPECT_THAT(run("teach", {scratch / "log.csv"}).err, HasSubstr("Recorded 0"));

  study = scratch / "rebuilt.study";
  run("add", {scratch / "in"});
  run("teach", {scratch / "log.csv"});
  EXPECT_THAT(verdict(), by_model);
  EXPECT_THAT(next(5), ElementsAre("10"));
  teach("case,eye,grade\n10,left,0\n");
  EXPECT_EQ(verdict(), kCleared);
}

TEST_F(TwoEyes, OneThatWasUnreadableWhenGradedIsNotClearedOnceWhole) {
  put_right();
  run("add", {scratch / "in"});
  scratch.write("in/10_left.jpg", "\xff\xd8\xff");
  EXPECT_EQ(attempt("add", {scratch / "in"}).status, 1);
  teach("case,grade\n10,0\n");
  EXPECT_THAT(verdict(), StartsWith("suspect, unreadable"));
  add_both();
  EXPECT_THAT(verdict(), by_model);
  EXPECT_THAT(next(5), ElementsAre("10"));
}

TEST_F(TwoEyes, OneThatAPhysicianCouldNotGradeRefersAtAnyLine) {
  run("set", {"--refer-at", "moderate"});
  scratch.write("in/10_left.jpg", jpeg_of({.side = Eye::left, .patient = 2}));
  put_right();
  run("add", {scratch / "in"});
  teach("case,eye,grade\n10,left,1\n10,right,ungradable\n");
  EXPECT_EQ(verdict(), "suspect, ungradable: graded so by a physician");
  EXPECT_THAT(next(5), IsEmpty());
}

TEST_F(TwoEyes, TheLaterTimeWinsInASheetAndBetweenSheets) {
  add_both();
  teach("case,grade,time\n10,4,2.12.2020 10:00\n10,0,1.12.2020 10:00\n");
  EXPECT_THAT(teach("case,grade,time\n10,0,2019-01-01\n"), HasSubstr("a later one holds"));
  EXPECT_EQ(verdict(), "suspect, graded by a physician: 4");
  EXPECT_THAT(
      attempt("teach", {scratch.write("g.csv", "case,grade,time\n10,3,1/2/2021\n10,0,2/1/2021\n")}).err,
      HasSubstr("not clear which is later"));
  teach("case,grade,time\n10,0,2999-01-01\n");
  EXPECT_EQ(verdict(), kCleared);
  teach("case,grade\n10,2\n");
  EXPECT_EQ(verdict(), "suspect, graded by a physician: 2");
}

TEST_F(TwoEyes, GradersWhoDifferInOneSheetOpenADispute) {
  add_both();
  const std::string sheet = "case,eye,grade,grader\n10,left,3,A\n10,right,0,A\n10,left,0,B\n10,right,0,B\n";
  teach(sheet);
  EXPECT_THAT(teach(sheet), HasSubstr("Recorded 0"));
  EXPECT_EQ(verdict(), "suspect, graded by a physician: 3");
  EXPECT_EQ(status()["agreement"]["disputes"], 1);
  teach("case,grade,grader\n10,1,C\n");
  EXPECT_EQ(status()["agreement"]["disputes"], 0);
}

TEST_F(TwoEyes, AFileNameThatIsUsedAgainLeadsNoGradeToAnotherPatient) {
  const auto picture = [](int grade) { return draw_eye({.grade = grade, .patient = 5U + grade}).picture; };
  scratch.write("dicom/mon/IM0001", dicom_of(picture(4), {.patient = "A", .study = "1.1"}));
  scratch.write("dicom/tue/IM0001", dicom_of(picture(0), {.patient = "B", .study = "1.2"}));
  scratch.write("jpeg/mon/IM0001.jpg", jpeg_of({.grade = 4, .patient = 9}));
  scratch.write("jpeg/tue/IM0001.jpg", jpeg_of({.patient = 5}));
  for (const char* kind : {"dicom", "jpeg"}) {
    fs::remove(study);
    run("add", {scratch / kind / "mon"});
    const fs::path sheet =
        scratch.write("g.csv", "case,grade\n" + screen(scratch / kind / "tue").at(0).at("case") + ",0\n");
    EXPECT_EQ(attempt("teach", {sheet}).status, 2);
    run("add", {scratch / kind / "tue"});
    run("teach", {sheet});
    EXPECT_THAT(verdict(), by_model);
    EXPECT_THAT(screen(scratch / kind / "tue").at(0).at("reason"), HasSubstr("physician"));
  }
}

TEST_F(TwoEyes, ADicomExamThatIsStoredUnderItsFileNameKeepsThatIdAndItsGrade) {
  scratch.write("in/IM0001", dicom_of(draw_eye({}).picture, {.patient = "A"}));
  run("add", {scratch.write("m.csv", "image,grade\nin/IM0001,3\n")});
  EXPECT_THAT(run("add", {scratch / "in"}).err, HasSubstr("Added 0 cases"));
  EXPECT_EQ(screen(scratch / "in").at(0).at("reason"), "graded by a physician: 3");
}

TEST_F(TwoEyes, AClashCostsOnlyItsOwnExamAndAChangedPhotographIsNotAskedAbout) {
  add_both();
  scratch.write("a.jpg", jpeg_of({.patient = 7}));
  scratch.write("b.jpg", jpeg_of({.patient = 8}));
  const Finished added =
      attempt("add", {scratch.write("m.csv", "image,exam,eye\na.jpg,10,left\nb.jpg,11,left\n")});
  EXPECT_EQ(added.status, 1);
  EXPECT_THAT(added.err, AllOf(HasSubstr("Not added"), HasSubstr("\"10\""), HasSubstr("Added 1 case")));
  scratch.write("in/10_left.jpg", read_file(scratch / "a.jpg"));
  EXPECT_THAT(next(1), ElementsAre("11"));
  EXPECT_THAT(run("next").err, HasSubstr("has changed"));
}

using Sheets = TwoEyes;

TEST_F(Sheets, AnIdThatLostDigitsIsTakenOnlyForACaseThatWasAskedFor) {
  run("add", {scratch.write("t.csv", "case,x\n20260112345,1\nb,2\n")});
  const std::string sheet = "case,grade\n2.02601E+10,0\n";
  EXPECT_THAT(attempt("teach", {scratch.write("g.csv", sheet)}).err, HasSubstr("rounded"));
  next(2);
  EXPECT_THAT(teach(sheet), HasSubstr("Recorded 1"));
}

TEST_F(Sheets, TimesGradeTheirOwnFramesAndAnUnknownRangeGradesNone) {
  const DrawnPassage passage(1, {});
  scratch.write("v.mp4", encode_mp4(40, 10, [&](int number) { return passage.frame(number); }));
  const auto graded = [&] {
    std::string frames;
    for (const Record& entry : log()) frames += entry.at("case").substr(5) + entry.at("grade").substr(0, 1);
    return frames;
  };
  run("add", {scratch.write("m.csv", "video,start_time,end_time,grade\nv.mp4,2.0,2.2,suspect\n")});
  teach("video;Start;End;grade\nv.mp4;0:00,5;0:00,7;normal\nv.mp4;00:00.6;00:00.6;suspect\n");
  EXPECT_EQ(graded(), "#20s#21s#22s#6s#5n#7n");
  for (const char* command : {"add", "teach"}) {
    for (const char* bad :
         {"video,from,to,grade\nv.mp4,1,2,suspect\n", "video,start_ms,end_ms,grade\nv.mp4,100,200,suspect\n",
          "video,time,grade\nv.mp4,0:01,suspect\n", "video,start_time,end_time,grade\nv.mp4,50,60,suspect\n"})
      EXPECT_THAT(attempt(command, {scratch.write("bad.csv", bad)}).err, HasSubstr("bad.csv, line 2")) << bad;
  }
  EXPECT_EQ(log().size(), 6);
}

}  // namespace
}  // namespace saccade
