#include "sources/inputs.h"

#include "extract/catalogue.h"
#include "tests/support/picture_files.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

class Gather : public testing::Test {
 protected:
  void touch(std::initializer_list<const char*> names) {
    for (const char* name : names) scratch.write(name, "x");
  }

  void dicom(const char* name, const DicomForm& form) {
    scratch.write(name, dicom_of(cv::Mat3b::zeros(2, 2), form));
  }

  [[nodiscard]] Inputs gather(std::vector<fs::path> paths) const {
    for (fs::path& path : paths) path = scratch / path;
    return gather_inputs(paths, {extractor_catalogue(),
                                 {{.extractor = "e1",
                                   .columns = {"x"},
                                   .source = Source::stills,
                                   .questions = profiles_for("").front().questions}},
                                 ""});
  }

  /// Each exam as its id and a letter for each photograph's eye.
  [[nodiscard]] std::vector<std::string> exams_in(const std::vector<fs::path>& paths) const {
    std::vector<std::string> exams;
    for (const Case& exam : gather(paths).cases) {
      exams.push_back(exam.id + " ");
      for (const Photo& photo : exam.photos)
        exams.back() += photo.part == "left" ? "L" : photo.part == "right" ? "R" : "?";
    }
    return exams;
  }

  Scratch scratch;
};

TEST_F(Gather, JoinsNamesThatDifferInAnEyeSuffix) {
  touch({"in/10_left.jpg", "in/10_RIGHT.JPG", "in/2L.png", "in/2R.heic", "in/12_OD_2.png", "in/12_OD.png",
         "in/12 os (1).png", "in/P7-R.jpg", "in/anna/left.jpg", "in/anna/right.jpg"});
  EXPECT_THAT(exams_in({"in"}), ElementsAre("2 LR", "10 RL", "12 LRR", "P7 R", "anna LR"));
}

TEST_F(Gather, DoesNotJoinWhatMayBeDifferentPatients) {
  touch({"in/a/1_left.jpg", "in/b/1_right.jpg", "in/carl.jpg", "in/carr.jpg", "in/s_L_0412.jpg",
         "in/s_R_0413.jpg", "in/x.jpg", "in/x.png"});
  EXPECT_THAT(exams_in({"in"}), ElementsAre("a/1 L", "b/1 R", "carl ?", "carr ?", "s_L_0412 ?", "s_R_0413 ?",
                                            "x.jpg ?", "x.png ?"));
}

TEST_F(Gather, KeepsOneStemInTwoInputsAsTwoCasesAndOneInputGivenTwiceAsOne) {
  touch({"a/1.jpg", "b/1.jpg"});
  const auto both = ElementsAre(testing::EndsWith("a/1 ?"), testing::EndsWith("b/1 ?"));
  EXPECT_THAT(exams_in({"a", "b", "a"}), both);
  EXPECT_THAT(exams_in({"a/1.jpg", "b/1.jpg"}), both);
  EXPECT_NE(gather({"a", "b"}).cases[0].photos[0].name, gather({"a", "b"}).cases[1].photos[0].name);
}

TEST_F(Gather, JoinsADicomStudyAcrossFoldersButNeverTwoPatients) {
  dicom("in/s1/IM1", {.patient = "A", .study = "1.1", .laterality = "L"});
  dicom("in/s2/IM1", {.patient = "A", .study = "1.1", .laterality = "R"});
  dicom("in/s3/x_L.dcm", {.patient = "B", .study = "1.1", .laterality = "L"});
  dicom("in/s3/x_R.dcm", {.patient = "C", .study = "1.2", .laterality = "R"});
  EXPECT_THAT(exams_in({"in"}), ElementsAre(testing::MatchesRegex("A_[0-9a-f]{12} LR"),
                                            testing::MatchesRegex("B_[0-9a-f]{12} L"),
                                            testing::MatchesRegex("C_[0-9a-f]{12} R")));
  EXPECT_EQ(gather({"in"}).cases[0].group, "A");
  EXPECT_EQ(gather({"in"}).joined_by_study, 1);
}

TEST_F(Gather, KeepsStudiesApartAndJoinsNobodyByADummyPatient) {
  dicom("in/IMG_OD_1.dcm", {.patient = "Anonymous", .study = "1.1"});
  dicom("in/IMG_OD_2.dcm", {.patient = "Anonymous", .study = "1.2"});
  scratch.write("m.csv", "image,patient\na.jpg,UNKNOWN\nb.jpg,UNKNOWN\n");
  for (const char* input : {"in", "m.csv"}) {
    const std::vector<Case> exams = gather({input}).cases;
    ASSERT_EQ(exams.size(), 2);
    EXPECT_NE(exams[0].group, exams[1].group);
  }
}

TEST_F(Gather, RefusesRoundedIdsAndAnExamOfTwoPatientsFiles) {
  dicom("a.dcm", {.patient = "A"});
  dicom("b.dcm", {.patient = "B"});
  const auto fault = [&](const char* table) {
    return error_of([&] { return gather({scratch.write("m.csv", table)}); });
  };
  EXPECT_THAT(fault("image,exam\na.dcm,1\nb.dcm,1\n"),
              HasSubstr(R"(line 3: exam "1" has files of both patient "A" and patient "B")"));
  EXPECT_THAT(fault("image,exam\na.jpg,2.02601E+11\n"), HasSubstr("rounded"));
  EXPECT_THAT(fault("image;patient\na.jpg;1,23e+15\n"), HasSubstr("rounded"));
}

TEST_F(Gather, TakesFurtherColumnsOfPhotographs) {
  scratch.write(
      "m.csv",
      "exam,image,Image2,left_image,image_quality,image_id\n1,a_R.jpg,b.jpg,c.jpg,good,x\n2,d.jpg,,NA,,\n");
  EXPECT_THAT(exams_in({"m.csv"}), ElementsAre("1 R?L", "2 ?"));
}

TEST_F(Gather, PassesOverOnlyWhatIsPlainlyNoPhotograph) {
  touch({"in/notes.txt", "in/.DS_Store", "in/DICOMDIR", "in/IM7", "in/a.bmp",
         "in/out/report-pictures/000001.jpg"});
  fs::create_directory_symlink(scratch / "in", scratch / "in/loop");
  fs::create_symlink(scratch / "gone", scratch / "in/broken.jpg");
  EXPECT_THAT(exams_in({"in"}), ElementsAre("IM7 ?", "a ?", "broken ?"));
  EXPECT_EQ(gather({"in"}).skipped.size(), 4);
}

TEST_F(Gather, ReadsAManifest) {
  touch({"p/a.jpg"});
  scratch.write(
      "m.csv",
      "Image;Exam_ID;PatientID;Eye;Grade\np\\a.jpg;007;A;OD;1\nb.jpg;;;;\nc.jpg;007;;Left;Severe\np/"
      "a.jpg;007;;;\n;9;;;\n");
  EXPECT_THAT(exams_in({"m.csv"}), ElementsAre("007 RL", "b ?", "9 ?"));
  const Case exam = gather({"m.csv"}).cases[0];
  EXPECT_EQ(exam.photos[0].path, scratch / "p/a.jpg");
  EXPECT_EQ(exam.group, "A");
  EXPECT_EQ(exam.grade, Grade::exactly(3));
}

TEST_F(Gather, RefusesAmbiguousOrAbsentInput) {
  scratch.write("a.csv", "image,exam\na.jpg,1\n");
  scratch.write("b.csv", "image,exam\nb.jpg,1\n");
  scratch.write("two.csv", "image,exam,patient\na.jpg,1,A\nb.jpg,1,B\n");
  scratch.write("eye.csv", "image,eye\na.jpg,up\n");
  scratch.write("none/notes.txt", "");
  const auto fault = [&](const std::vector<fs::path>& paths) {
    return error_of([&] { return gather(paths); });
  };
  EXPECT_THAT(fault({"a.csv", "b.csv"}),
              AllOf(HasSubstr("a.csv"), HasSubstr("b.csv"), HasSubstr("other content")));
  EXPECT_THAT(fault({"two.csv"}), HasSubstr("line 3: exam \"1\""));
  EXPECT_THAT(fault({"eye.csv"}), HasSubstr("\"up\" is not an eye"));
  EXPECT_THAT(fault({"none"}), HasSubstr("no photographs"));
  EXPECT_THAT(fault({"typo"}), HasSubstr("no such file"));
  EXPECT_THAT(fault({"list.xls"}), HasSubstr("CSV UTF-8"));
}

}  // namespace
}  // namespace saccade
