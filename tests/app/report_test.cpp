#include <unistd.h>

#include "base/files.h"
#include "cases/feature_table.h"
#include "extract/retina/exam_features.h"
#include "extract/retina/shipped.h"
#include "tests/support/picture_files.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

/// The list of exams as Chromium has built it.
std::string rendered_list(const fs::path& page) {
  const Scratch profile;
  std::vector<std::string> command{"chromium",
                                   "--headless",
                                   "--disable-gpu",
                                   "--disable-quic",
                                   "--no-first-run",
                                   "--disable-background-networking",
                                   "--disable-component-update",
                                   "--disable-sync",
                                   "--user-data-dir=" + (profile / "").string(),
                                   "--dump-dom",
                                   "file://" + page.string()};
  if (geteuid() == 0) command.emplace_back("--no-sandbox");  // it will not start as root otherwise
  const Finished run = run_program(command);
  EXPECT_EQ(run.status, 0) << run.err;
  const std::size_t start = run.out.find("<main");
  return start == std::string::npos ? "" : run.out.substr(start, run.out.find("<footer") - start);
}

TEST(Report, ShowsHostileFileNamesAsTextAndRanksByScore) {
  Scratch scratch;
  scratch.write("in/<!--<script><img src=x onerror=alert(1)>{{drawn}}\xFF.jpg", jpeg_of({.patient = 1}));
  scratch.write("in/=HYPERLINK(1)</script>_left.jpg", jpeg_of({.grade = 3, .patient = 2}));
  scratch.write("in/apart.jpg", "");
  run_saccade({"screen", scratch / "in", "-o", scratch / "out"});
  const std::string list = rendered_list(scratch / "out/report.html");
  const std::size_t sick = list.find("<h2>=HYPERLINK(1)&lt;/script&gt;</h2>");
  const std::size_t well = list.find("<h2>&lt;!--&lt;script&gt;&lt;img src=x onerror=alert(1)&gt;{{drawn}}");
  EXPECT_NE(well, std::string::npos);
  EXPECT_LT(sick, well);
  EXPECT_THAT(list, AllOf(HasSubstr("Only one eye"), HasSubstr("src=\"report-pictures/000001.jpg\""),
                          Not(HasSubstr("apart"))));
  for (const char* table : {"scores.csv", "photos.csv"})
    EXPECT_THAT(read_file(scratch / "out" / table), HasSubstr("\n'=HYPERLINK"));
}

TEST(Report, BuildsOnlyOnePageOfTenThousandExams) {
  const Scratch scratch;
  const Profile& extractor = retina_extractor().profiles.front();
  std::vector<Case> cases(10'000);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    std::vector row(extractor.columns.size(), static_cast<float>(i) / 10'000);
    row[kResolutionColumn] = 1;
    cases[i] = {.id = fmt::format("exam-{}", i), .features = row};
  }
  FeatureWriter file(scratch / "f.csv", extractor);
  for (const Case& one : cases) file.add(one);
  file.commit();
  ASSERT_EQ(run_saccade({"screen", scratch / "f.csv", "-o", scratch / "out"}).status, 0);
  EXPECT_THAT(rendered_list(scratch / "out/report.html"),
              AllOf(HasSubstr("1 to 25 of 10000"), HasSubstr("exam-9999"), HasSubstr("exam-9975"),
                    Not(HasSubstr("exam-9974"))));
}

}  // namespace
}  // namespace saccade
