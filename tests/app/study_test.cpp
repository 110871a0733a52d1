#include <set>

#include "base/files.h"
#include "tests/support/study_commands.h"

namespace saccade {
namespace {

using StudyLoop = StudyCommands;

double share_referred(const std::vector<Record>& scores, const Labelled& cases, bool suspect) {
  double all = 0;
  double referred = 0;
  for (const Record& row : scores) {
    if (cases.suspect[std::stoul(row.at("case").substr(1))] != suspect) continue;
    all += 1;
    referred += row.at("decision") == "suspect" ? 1 : 0;
  }
  return referred / all;
}

TEST_F(StudyLoop, LearnsATableUntilItSaysStopAndScreensWithWhatItLearned) {
  run("add", {write_table("pool.csv", 0, 2000)});
  EXPECT_EQ(fs::status(study).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  const fs::path test = write_table("test.csv", 2000, 3000);
  EXPECT_THAT(run_saccade({"screen", test, "-o", scratch / "out", "--study", study}).err,
              HasSubstr("no model yet"));
  EXPECT_EQ(next(20), next(20));
  for (int round = 0; round < 10 && status()["stop"] == false; ++round) grade(50);
  EXPECT_THAT(run("status").out, HasSubstr("You can stop"));
  EXPECT_GE(status()["graded"], 300);

  const std::vector<Record> scores = screen(test);
  EXPECT_GT(share_referred(scores, cases, true), 0.87);
  EXPECT_LT(share_referred(scores, cases, false), 0.15);
  EXPECT_THAT(run("export", {"--model", scratch / "m"}).err, HasSubstr("holds the features of"));
  EXPECT_EQ(screen(test, {"--model", scratch / "m"}), scores);
  EXPECT_THAT(read_file(scratch / "m"), Not(HasSubstr("pool.csv")));
  EXPECT_THAT(read_file(scratch / "out/report.html"), Not(HasSubstr("retinopathy")));
}

TEST_F(StudyLoop, TheReserveIsNeverAskedAboutAndNeverTrains) {
  run("add", {write_table("pool.csv", 0, 500)});
  const int reserved = status()["reserved"];
  EXPECT_NEAR(reserved, 100, 25);
  const std::vector<std::string> asked = next(1000);
  ASSERT_EQ(asked.size(), 500 - reserved);
  std::vector<std::string> others;
  for (int i = 0; i < 500; ++i) {
    if (std::ranges::count(asked, fmt::format("p{}", i)) == 0) others.push_back(fmt::format("p{}", i));
  }
  grade(30);
  const auto before = status()["model"];
  EXPECT_THAT(run("teach", {write_grades(others)}).err, HasSubstr("out of training"));
  EXPECT_EQ(status()["model"], before);
  run("set", {"--audit-share", "0.5", "--seed", "4"});
  EXPECT_EQ(status()["reserved"], reserved);
  run("set", {"--audit-share", "0"});
  const auto model = status()["model"];
  EXPECT_EQ(model["suspect"].get<int>() + model["normal"].get<int>(), 30 + reserved);
}

TEST_F(StudyLoop, ReservesWholeGroupsAndNoneThatAreFewOrCameGraded) {
  run("add", {write_table("few.csv", 0, 19)});
  run("add", {write_table("graded.csv", 19, 200, true)});
  EXPECT_EQ(status()["reserved"], 0);
  std::string text = "case,group,a,b,c,d\n";
  for (int i = 200; i < 500; ++i) text += fmt::format("p{},g{},{},0,0,0\n", i, i % 100, i);
  run("add", {scratch.write("grouped.csv", text)});
  std::map<int, int> asked_of_group;
  for (const std::string& id : next(1000)) {
    if (const int i = std::stoi(id.substr(1)); i >= 200) ++asked_of_group[i % 100];
  }
  EXPECT_LT(asked_of_group.size(), 95);
  for (const auto& entry : asked_of_group) EXPECT_EQ(entry.second, 3);
}

TEST_F(StudyLoop, LogsEveryGradeAndLearnsFromTheLast) {
  run("set", {"--audit-share", "0", "--learner", "KNN", "--strategy", "bagging"});
  const fs::path pool = write_table("pool.csv", 0, 100);
  run("add", {pool});
  const std::string id = next(1).front();
  run("teach", {scratch.write("g.csv", "case,grade\n" + id + ",3"), "--grader", "=first"});
  EXPECT_THAT(run("teach", {scratch.write("g.csv", "case,grade\n" + id + ",0")}).err,
              HasSubstr("1 correction"));
  EXPECT_THAT(run("teach", {scratch / "g.csv"}).err, HasSubstr("Skipped 1 grade"));
  const std::vector<Record> entries = log();
  ASSERT_EQ(entries.size(), 2);
  EXPECT_EQ(std::tuple(entries[0].at("grade"), entries[0].at("grader"), entries[0].at("strategy"),
                       entries[0].at("model")),
            std::tuple("3", "=first", "bagging", "1"));
  EXPECT_THAT(read_file(scratch / "log.csv"),
              AllOf(StartsWith("case,grade,grader,time,strategy,model,blinded,note,eye,photo\n"),
                    HasSubstr(",'=first,20")));
  EXPECT_EQ(status()["model"]["suspect"], 0);
  EXPECT_EQ(status()["model"]["normal"], 1);
  for (const Record& row : screen(pool))
    EXPECT_EQ(row.at("decision"), row.at("case") == id ? "normal" : "suspect");
}

TEST_F(StudyLoop, ItsExportsMakeAnEqualStudyAtAnyLine) {
  run("set", {"--refer-at", "moderate"});
  run("add", {write_table("pool.csv", 0, 300)});
  grade(60);
  run("teach", {scratch.write("g.csv", "case,grade\np1,ungradable\np2,1\n")});
  run("export", {"--features", scratch / "f.csv"});
  const std::vector<Record> entries = log();
  const auto model = status()["model"];
  fs::copy(scratch / "log.csv", scratch / "first.csv");
  EXPECT_THAT(run("teach", {scratch / "first.csv"}).err, HasSubstr("Recorded 0 grades"));

  study = scratch / "copy.study";
  run("add", {scratch / "f.csv"});
  run("teach", {scratch / "first.csv"});
  run("set", {"--refer-at", "moderate"});
  EXPECT_EQ(log(), entries);
  EXPECT_EQ(status()["model"]["suspect"], model["suspect"]);
  EXPECT_EQ(status()["model"]["normal"], model["normal"]);
}

TEST_F(StudyLoop, AddSkipsWhatItHasWithoutUndoingACorrectionAndRefusesATakenId) {
  const fs::path table = write_table("t.csv", 0, 50, true);
  run("add", {table});
  run("teach", {scratch.write("g.csv", "case,grade\np0,4\n")});
  const auto before = status();
  EXPECT_THAT(run("add", {table}).err, HasSubstr("Skipped 50 cases"));
  const Finished taken = attempt("add", {scratch.write("u.csv", "case,d,c,b,a\nnew,1,2,3,4\np3,1,2,3,4\n")});
  EXPECT_EQ(taken.status, 2);
  EXPECT_THAT(taken.err, HasSubstr("\"p3\" is there already"));
  EXPECT_EQ(status(), before);
}

TEST_F(StudyLoop, AnSvmResumesFromTheStudyToWhereOneBatchEnds) {
  const std::vector<std::string> settings{"--learner",      "svm",  "--cost",    "2",   "--gamma", "0.3",
                                          "--class-weight", "none", "--scaling", "none"};
  run("set", settings);
  run("add", {write_table("first.csv", 0, 400, true)});
  run("teach", {scratch.write("g.csv", "case,grade\np0,4\np1,4\np2,0\n")});
  run("add", {write_table("more.csv", 400, 600, true)});
  run("teach", {write_grades({"p0", "p1", "p2"})});
  const auto grown = status()["model"]["fit"];
  study = scratch / "other.study";
  run("set", settings);
  run("add", {write_table("all.csv", 0, 600, true)});
  EXPECT_NEAR(
      grown["dual_objective"].get<double>() / status()["model"]["fit"]["dual_objective"].get<double>(), 1,
      1e-4);
  EXPECT_EQ(grown["cost"], 2);
  EXPECT_EQ(attempt("set", {"--cost", "nan"}).status, 2);
}

TEST_F(StudyLoop, APinnedModelScreensUntilItIsUnpinnedAndOldOnesComeBack) {
  run("add", {write_table("pool.csv", 0, 300)});
  const fs::path test = write_table("test.csv", 2000, 2050);
  grade(40);
  const std::vector<Record> second = screen(test);
  run("set", {"--pin"});
  grade(40);
  EXPECT_EQ(screen(test), second);
  run("set", {"--pin", "none", "--learner", "logistic"});
  EXPECT_NE(screen(test), second);
  run("set", {"--pin", "2"});
  EXPECT_EQ(screen(test), second);
  for (const char* bad : {"99", "1", "two"})
    EXPECT_EQ(attempt("set", {"--pin", bad, "--seed", "5"}).status, 2) << bad;
  EXPECT_EQ(status()["pinned"], 2);
  EXPECT_EQ(status()["settings"]["seed"], 0);
}

TEST_F(StudyLoop, RemoveLeavesNoTraceInTheFileOrInAnyModel) {
  run("set", {"--learner", "knn", "--scaling", "none", "--audit-share", "0"});
  run("add", {write_table("pool.csv", 0, 400, true)});
  const float secret = 1234.5678F;
  run("add", {scratch.write("one.csv", "case,group,a,b,c,d\nsecret-case,secret-patient,1234.5678,0,0,0\n")});
  run("teach", {scratch.write("g.csv", "case,grade,grader\nsecret-case,4,secret-grader\n")});
  run("set", {"--pin"});
  run("add", {write_table("more.csv", 400, 900, true)});
  const std::string_view bytes(reinterpret_cast<const char*>(&secret), sizeof secret);
  ASSERT_THAT(read_file(study), AllOf(HasSubstr("secret-case"), HasSubstr(std::string(bytes))));

  EXPECT_THAT(attempt("remove", {"secret-case", "nobody"}).err,
              AllOf(HasSubstr("\"nobody\""), HasSubstr("Nothing was removed")));
  run("remove", {"secret-case"});
  EXPECT_EQ(status()["pinned"], 2);
  run("set", {"--pin", "3"});
  EXPECT_EQ(read_file(study).find("secret"), std::string::npos);
  EXPECT_EQ(read_file(study).find(bytes), std::string::npos);
  EXPECT_EQ(log().size(), 900);
  EXPECT_FALSE(fs::exists(study.string() + "-journal"));
}

TEST_F(StudyLoop, AMissingValueIsReferredAndReorderedColumnsChangeNothing) {
  run("add", {write_table("pool.csv", 0, 300, true)});
  const auto scores = screen(scratch.write("t.csv", "case,a,b,c,d\nx,-1,-2,0,0.5\ny,-1,-2,,0.5\n"));
  EXPECT_EQ(scores[0].at("decision"), "normal");
  EXPECT_EQ(scores[1].at("decision"), "suspect");
  EXPECT_THAT(scores[1].at("reason"), HasSubstr("no value for \"c\""));
  EXPECT_EQ(screen(scratch.write("t.csv", "D;B;case;A;C\n0,5;-2;x;-1;0\n0,5;-2;y;-1;NA\n")), scores);
}

TEST_F(StudyLoop, AnEmptyStudyAnEmptyPoolAndOneClassAllWork) {
  run("set");
  EXPECT_THAT(next(5), IsEmpty());
  EXPECT_EQ(status()["stop"], false);
  run("add", {scratch.write("t.csv", "case,a,b,label\np0,1,5,0\np1,1,5,0\np2,1,5,0\n")});
  EXPECT_THAT(next(5), IsEmpty());
  EXPECT_EQ(status()["stop"], false);
  EXPECT_EQ(screen(scratch.write("u.csv", "a,b\n1,5\n"))[0].at("decision"), "suspect");
  run("remove", {"p0", "p1", "p2"});
  EXPECT_THAT(run("status").out, HasSubstr("no cases yet"));
}

TEST_F(StudyLoop, TeachTakesASheetAsASpreadsheetSavedIt) {
  run("add", {scratch.write("t.csv", "case,a\n007,1\n12345678901234567,2\nP3,3\n4,4\n5,5\n")});
  next(5);
  run("teach",
      {scratch.write("g.csv",
                     "\xEF\xBB\xBFGrades of May;\r\n;\r\nCase ID; Grade\r\n7; Mild \r\n1,23457E+16;NO DR\r\n"
                     "p3;2,0\r\n;\r\n4;\r\n5;4\r\n5;4\r\n")});
  std::vector<std::string> found;
  for (const Record& entry : log()) found.push_back(entry.at("case") + "=" + entry.at("grade"));
  EXPECT_THAT(found, ElementsAre("007=1", "12345678901234567=0", "P3=2", "5=4"));
}

TEST_F(StudyLoop, TeachNamesEveryBadLineAndAppliesNothing) {
  run("add", {scratch.write("t.csv", "case,a\n007,1\n07,2\nb,3\nc,4\n")});
  const Finished bad =
      attempt("teach", {scratch.write("g.csv", "case,grade\nb,1\nc,mld\nnobody,0\n7,0\nb,2\n,1\nc,1,2\n")});
  EXPECT_EQ(bad.status, 2);
  for (const char* fault :
       {"line 3: \"mld\"", "line 4: the study has no case", R"(line 5: "7" could be case "007" or "07")",
        "line 6: case \"b\" has another grade in line 2", "line 7: the grade has no case",
        "line 8: more cells", "Nothing was imported"})
    EXPECT_THAT(bad.err, HasSubstr(fault));
  EXPECT_THAT(log(), IsEmpty());
}

TEST_F(StudyLoop, TeachDoesNotGiveAMangledIdsGradeToItsPlainTwin) {
  run("add", {scratch.write("t.csv", "case,a\n007,1\n7,2\n008,3\n")});
  EXPECT_THAT(attempt("teach", {scratch.write("g.csv", "case,grade\n7,1\n8,0\n")}).err,
              HasSubstr(R"(could be case "7" or "007")"));
  run("teach", {scratch.write("g.csv", "case,grade\n7,1\n007,0\n")});
}

TEST_F(StudyLoop, NoCommandOverwritesAStudyOrTakesAnotherFileForOne) {
  const fs::path table = write_table("t.csv", 0, 50, true);
  run("add", {table});
  const std::string before = read_file(study);
  EXPECT_THAT(attempt("export", {"--grades", study}).err, HasSubstr("this is a study"));
  EXPECT_THAT(run_saccade({"features", table, "-o", study}).err, HasSubstr("this is a study"));
  EXPECT_EQ(read_file(study), before);
  const std::string text = read_file(table);
  EXPECT_THAT(run_saccade({"add", table, table}).err, HasSubstr("not a study"));
  EXPECT_EQ(read_file(table), text);
  study = scratch / "none.study";
  EXPECT_EQ(attempt("add", {scratch.write("bad.csv", "a,b\n1,2\n3,x\n")}).status, 2);
  EXPECT_THAT(attempt("next").err, HasSubstr("no such study"));
}

}  // namespace
}  // namespace saccade
