#include "cases/feature_table.h"
#include "cases/grade_record.h"
#include "cases/verdict.h"
#include "extract/questions.h"
#include "sources/truth.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

auto grades_in(std::string_view text, const Question& line = retinopathy()) {
  Scratch scratch;
  return read_grades(scratch.write("g.csv", text), line);
}

std::vector<Case> features_in(std::string_view text) {
  Scratch scratch;
  return read_feature_table(CsvReader(scratch.write("f.csv", text), {"case"}), {"e1", {"x", "y"}},
                            retinopathy());
}

TEST(Grades, AreReadAsGradersTypeThem) {
  const auto grades =
      grades_in("case;grade\na;NO DR\nb;Mild\nc;2,0\nd;Severe_NPDR\ne;PDR\nf;Suspect\ng;Ungradable\nh;\n");
  std::vector<std::string> texts;
  texts.reserve(grades.size());
  for (const auto& entry : grades) texts.push_back(entry.second.grade.text());
  EXPECT_THAT(texts, ElementsAre("0", "1", "2", "3", "4", "suspect", "ungradable"));
}

TEST(Grades, ABadOneIsNamedWithItsLine) {
  EXPECT_THAT(error_of([] { grades_in("case,grade\na,1\nb,mld\n"); }),
              HasSubstr("g.csv, line 3: \"mld\" is not a grade"));
  EXPECT_THAT(error_of([] { grades_in("case,grade\na,5\n"); }), HasSubstr("not a grade"));
  EXPECT_THAT(error_of([] { grades_in("case,label\na,2\n"); }), HasSubstr("not a label"));
}

TEST(Grades, AThirdValueOrNoneIsNotNormal) {
  EXPECT_THAT(error_of([] { grades_in("case,label\na,1\nb,-1\nc,0\n"); }),
              HasSubstr("line 4: the labels have both"));
  EXPECT_THAT(error_of([] { grades_in("case,grade\na,2\nb,None\n"); }), HasSubstr("stands among numbers"));
  EXPECT_FALSE(grades_in("case,label\na,1\nb,None\n").contains("b"));
  EXPECT_EQ(grades_in("case,grade\na,Mild\nb,None\n").at("b").grade, Grade::exactly(0));
}

TEST(Grades, GoByGradersWhateverTheCaseOfAnyLetter) {
  EXPECT_TRUE(same_grader("\u00c9A \u03a3", "\u00e9a \u03c2"));
  EXPECT_FALSE(same_grader("\u00e9a", "ea"));
}

TEST(Grades, ABinaryGradeDecidesOnlyWhatItsLineAllows) {
  EXPECT_EQ(Grade::binary(true, retinopathy()).refers_at(retinopathy().at("moderate")), std::nullopt);
  EXPECT_EQ(Grade::binary(false, retinopathy()).refers_at(retinopathy().at("moderate")), false);
  EXPECT_EQ(Grade::binary(true, retinopathy().at("moderate")).refers_at(retinopathy()), true);
  EXPECT_EQ(Grade::binary(false, retinopathy().at("moderate")).refers_at(retinopathy()), std::nullopt);
}

TEST(Grades, AnExamTakesItsWorstEyeAndIsNotClearedBesideAnUngradableOne) {
  const auto grades = grades_in("exam,grade\na,3\na,1\nb,0\nb,ungradable\nc,ungradable\nc,2\n");
  EXPECT_EQ(grades.at("a").grade, Grade::exactly(3));
  EXPECT_EQ(grades.at("b").grade.refers_at(retinopathy()), std::nullopt);
  EXPECT_EQ(grades.at("c").grade.refers_at(retinopathy().at("moderate")), true);
}

TEST(Grades, APhotographInNoExamIsKnownByItsPath) {
  const auto grades = grades_in("image,label\nx/a.JPG,1\n1.2.840.55,0\n");
  EXPECT_TRUE(grades.contains("x/a") && grades.contains("1.2.840.55"));
}

TEST(Grades, FindTheirCaseUnderAnySpellingOfItsColumnAndAManifestsExamComesFirst) {
  EXPECT_TRUE(grades_in("ExamID,grade\na,1\n").contains("a"));
  EXPECT_TRUE(grades_in("case,exam,grade\na,b,1\n").contains("a"));
  EXPECT_TRUE(grades_in("image,case,exam,grade\nx.jpg,a,b,1\n").contains("b"));
}

TEST(Grades, OfATableWithNoIdsAreKnownByTheirRows) {
  Scratch scratch;
  EXPECT_EQ(read_grades(scratch.write("t.csv", "x,label\n1,\n\n2,1\n"), retinopathy()).begin()->first,
            "t.csv#2");
  EXPECT_EQ(read_grades(scratch.write("t.libsvm", "-1 1:2\n"), retinopathy()).at("t.libsvm#1").grade,
            Grade::exactly(0));
}

TEST(FeatureTable, KeepsEveryBitAndEveryEmptyRow) {
  const Scratch scratch;
  const Profile extractor{"e1", {"x", "y"}};
  const std::vector<Case> cases{{.id = "007", .group = "=p", .features = {1.F / 3, -1.2345678e-20F}},
                                {.id = "b", .group = "b", .status = Status::unreadable}};
  FeatureWriter file(scratch / "f.csv", extractor);
  for (const Case& one : cases) file.add(one);
  file.commit();
  const auto read = read_feature_table(CsvReader(scratch / "f.csv", {"case"}), extractor, retinopathy());
  ASSERT_EQ(read.size(), 2);
  for (std::size_t i = 0; i < 2; ++i) {
    EXPECT_EQ(std::tie(read[i].id, read[i].group, read[i].status, read[i].features),
              std::tie(cases[i].id, cases[i].group, cases[i].status, cases[i].features));
  }
}

TEST(FeatureTable, FindsColumnsByNameAndTakesDecimalCommas) {
  EXPECT_THAT(features_in("Y;status;X;extractor;case\n2,5;OK;1;e1;a\n")[0].features.values(),
              ElementsAre(1, 2.5));
  EXPECT_THAT(features_in("y;status;x;extractor;case\n\u22122,5;ok;1;e1;a\n")[0].features.values(),
              ElementsAre(1, -2.5));
}

TEST(FeatureTable, RefusesWhatWouldGiveAWrongScore) {
  const auto fault = [](const std::string& row) {
    return error_of([&] { features_in("case,extractor,status,x,y\n" + row); });
  };
  EXPECT_THAT(fault("a,e2,ok,1,2"), HasSubstr("come from \"e2\""));
  EXPECT_THAT(fault("a,e1,ok,1,"), HasSubstr("line 2: column \"y\""));
  EXPECT_THAT(fault("a,e1,ok,,"), HasSubstr("needs a number"));
  EXPECT_THAT(fault("a,e1,ok,1,nan"), HasSubstr("needs a number"));
  EXPECT_THAT(fault("a,e1,ok,1,\"1,234\""), HasSubstr("needs a number"));
  EXPECT_THAT(fault("a,e1,,1,2"), HasSubstr("not a status"));
}

TEST(Verdicts, KeepFullPrecisionAndTheirStatus) {
  const Scratch scratch;
  const std::vector<Verdict> verdicts{{"a", 0.1 + 0.2, false, Status::ok, "fine"},
                                      {"b", std::nullopt, true, Status::ungradable, "ungradable: blurred"}};
  write_file(scratch / "s.csv", verdicts_csv(verdicts));
  const auto read = read_verdicts(CsvReader(scratch / "s.csv", {"score"}));
  ASSERT_EQ(read.size(), 2);
  EXPECT_EQ(read[0].score, 0.1 + 0.2);
  EXPECT_EQ(read[1].score, std::nullopt);
  EXPECT_EQ(read[1].status, Status::ungradable);
}

}  // namespace
}  // namespace saccade
