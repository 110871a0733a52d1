#include <fmt/core.h>

#include <set>

#include "base/files.h"
#include "tests/support/study_commands.h"

namespace saccade {
namespace {

class AuditCommands : public StudyCommands {
 protected:
  void SetUp() override {
    run("add", {write_table("pool.csv", 0, 3000)});
    for (int batch = 0; batch < 3; ++batch) grade(20);
  }

  std::vector<std::string> next_audit(std::vector<std::string> options = {}) {
    options.emplace_back("--audit");
    std::vector<std::string> ids;
    for (const Record& row : read_records(scratch.write("next.csv", run("next", options).out)))
      ids.push_back(row.at("case"));
    return ids;
  }

  std::vector<std::string> grade_audit(int count) {
    std::vector<std::string> ids = next_audit({"-n", std::to_string(count)});
    run("teach", {write_grades(ids)});
    return ids;
  }

  nlohmann::json audit() { return status()["audit"]; }
};

TEST_F(AuditCommands, GivesTheFiguresOfTheModelThatScreens) {
  EXPECT_EQ(audit()["state"], "no audit");
  const nlohmann::json model = status()["model"];
  const std::vector<std::string> ids = grade_audit(250);
  EXPECT_EQ(status()["model"], model);

  run("export", {"--model", scratch / "m", "--report", scratch / "report.html"});
  screen(scratch / "pool.csv", {"--model", scratch / "m"});
  const auto apart = nlohmann::json::parse(
      run_saccade({"evaluate", scratch / "out/scores.csv", write_grades(ids), "--json"}).out);
  const nlohmann::json found = audit();
  for (const char* figure : {"sensitivity", "specificity", "ppv", "npv", "referral_rate"}) {
    for (const char* part : {"estimate", "low", "high"})
      EXPECT_NEAR(found[figure][part], apart[figure][part], 1e-9) << figure;
  }
  EXPECT_EQ(found["auc"]["estimate"], apart["auc"]["estimate"]);
  EXPECT_LE(found["auc"]["low"], apart["auc"]["low"]);
  EXPECT_EQ(found["shown"], true);
  EXPECT_EQ(found["model_hash"], model["hash"]);
  EXPECT_EQ(found["threshold"], model["threshold"]);
  EXPECT_THAT(read_file(scratch / "report.html"),
              AllOf(HasSubstr("Shown on 250"), HasSubstr(model["hash"].get<std::string>())));

  EXPECT_THAT(read_file(scratch / "out/report.html"), HasSubstr("not validated"));
  screen(scratch / "pool.csv");
  EXPECT_THAT(read_file(scratch / "out/report.html"),
              AllOf(HasSubstr("Shown on 250"), Not(HasSubstr("not validated")), Not(HasSubstr("resemble"))));
  std::string others = "case,a,b,c,d\n";
  for (int i = 0; i < 50; ++i) others += fmt::format("new{},0,0,{},0\n", i, 3 + i);
  screen(scratch.write("others.csv", others));
  EXPECT_THAT(read_file(scratch / "out/report.html"), HasSubstr("The 50 new cases do not resemble"));

  const nlohmann::json step = found["narrower"][0];
  grade_audit(step["more_grades"]);
  const nlohmann::json after = audit()["sensitivity"];
  EXPECT_NEAR(after["high"].get<double>() - after["low"].get<double>(), step["width"], 0.04);
}

TEST_F(AuditCommands, TheSizeIsFixedOnceGradingHasBegun) {
  const std::vector<std::string> few = next_audit({"-n", "5"});
  const std::vector<std::string> ids = next_audit({"-n", "30"});
  EXPECT_TRUE(std::equal(few.begin(), few.end(), ids.begin()));
  grade_audit(10);
  EXPECT_EQ(next_audit({"-n", "100"}), std::vector(ids.begin() + 10, ids.end()));
  EXPECT_EQ(audit()["state"], "incomplete");
  grade_audit(100);
  EXPECT_THAT(next_audit(), IsEmpty());
  EXPECT_EQ(audit()["state"], "few of a class");
  EXPECT_LT(audit()["sensitivity"]["low"], 0.7);
  EXPECT_EQ(log().back().at("strategy"), "audit");

  run("set", {"--audit-share", "0"});
  EXPECT_EQ(status()["reserved"], 30);
  EXPECT_EQ(audit()["graded"], 30);
}

TEST_F(AuditCommands, OnlyBlindGradesSinceTheDrawCount) {
  const std::string id = next_audit({"-n", "1"}).at(0);
  run("teach", {scratch.write("g.csv", "case,grade,blinded\n" + id + ",normal,No\n")});
  run("teach", {scratch.write("g.csv", "case,grade\n" + id + ",suspect\n")});
  EXPECT_EQ(log().back().at("blinded"), "no");
  EXPECT_EQ(audit()["graded"], 0);
  EXPECT_THAT(audit()["summary"].get<std::string>(), HasSubstr("has not seen the model's opinion"));
  run("teach", {scratch / "g.csv", "--grader", "another"});
  run("teach", {scratch.write("g.csv", "case,grade,blinded\n" + id + ",normal,no\n")});
  EXPECT_EQ(audit()["diseased"], 1);

  run("teach", {write_table("all.csv", 0, 3000, true)});
  grade_audit(20);
  EXPECT_EQ(audit()["graded"], 21);
  EXPECT_THAT(attempt("teach", {scratch.write("g.csv", "case,grade,blinded\np1,0,maybe\n")}).err,
              HasSubstr("line 2"));
}

TEST_F(AuditCommands, AChoiceInViewOfTheAuditNeedsANewOne) {
  const std::vector<std::string> spent = grade_audit(200);
  const std::string audited = std::to_string(audit()["model"].get<int>());
  grade(20);
  const auto shown_after = [&](const std::vector<std::string>& options) {
    run("set", options);
    return audit()["shown"].get<bool>();
  };
  EXPECT_TRUE(shown_after({"--pin"}));
  EXPECT_TRUE(shown_after({"--pin", audited}));
  EXPECT_FALSE(shown_after({"--pin", "2"}));
  EXPECT_FALSE(shown_after({"--pin", "none", "--sensitivity", "0.8"}));
  EXPECT_TRUE(shown_after({"--sensitivity", "0.9"}));
  EXPECT_FALSE(shown_after({"--threshold", "0.25"}));
  EXPECT_EQ(audit()["threshold"], 0.25);
  for (const Record& row : screen(write_table("later.csv", 0, 200))) {
    if (row.at("reason").starts_with("graded")) continue;
    EXPECT_EQ(row.at("decision") == "suspect", std::stod(row.at("score")) >= 0.25);
  }

  for (const std::string& id : grade_audit(180)) EXPECT_EQ(std::ranges::count(spent, id), 0);
  EXPECT_EQ(audit()["size"], 180);
  EXPECT_EQ(audit()["shown"], true);
}

TEST_F(AuditCommands, SettlingADisputeWithAReviewerLeavesTheBlindGrade) {
  const std::string id = next_audit({"-n", "1"}).at(0);
  const std::string log = "case,grade,grader,time,strategy,model,blinded,note\n";
  for (const char* row :
       {",suspect,a,2020-01-01T00:00:00Z,review,1,no,", ",normal,b,2020-01-02T00:00:00Z,second,1,yes,",
        ",suspect,c,2020-01-03T00:00:00Z,dispute,1,yes,"})
    run("teach", {scratch.write("g.csv", log + id + row + "\n")});
  EXPECT_EQ(audit()["healthy"], 1);
}

using GrowingAudit = StudyCommands;

TEST_F(GrowingAudit, StaysAnEvenSampleOfTheReserve) {
  run("add", {write_table("few.csv", 0, 10)});
  EXPECT_THAT(attempt("next", {"--audit"}).err, HasSubstr("no reserve"));
  const auto grade_audit = [&] {
    std::vector<std::string> ids;
    for (const Record& row : read_records(scratch.write("n.csv", run("next", {"--audit", "-n", "100"}).out)))
      ids.push_back(row.at("case"));
    run("teach", {write_grades(ids)});
  };
  run("add", {write_table("first.csv", 10, 600)});
  grade(20);
  grade_audit();
  run("add", {write_table("second.csv", 600, 3000)});
  const nlohmann::json finished = status()["audit"];
  run("next", {"--audit", "-n", "100"});
  EXPECT_EQ(status()["audit"]["earlier"][0]["summary"], finished["summary"]);
  run("next", {"--audit", "-n", "0"});
  EXPECT_EQ(status()["audit"], finished);
  EXPECT_THAT(attempt("next", {"--audit", "-n", "0"}).err, HasSubstr("no grade yet"));
  grade_audit();
  // The first cases are a fifth of the reserve, so about 25 of their 100 stay.
  EXPECT_NEAR(status()["audit"]["size"], 125, 15);
}

}  // namespace
}  // namespace saccade
