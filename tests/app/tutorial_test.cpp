// Runs the commands of the manual's tutorials, and checks what their text says will happen.

#include "base/files.h"
#include "tests/support/program.h"
#include "tests/support/scratch.h"

namespace saccade {
namespace {

class Tutorial : public testing::Test {
 protected:
  Finished follow(const std::string& page) {
    // The reader stops the grading page with Ctrl+C.
    std::string script = R"(set -euo pipefail; program=$1; cd "$2"
      saccade() {
        if [[ $1 != grade ]]; then "$program" "$@"; return; fi
        coproc page { exec "$program" "$@"; }
        local pid=$page_PID; read -r link <&"${page[0]}"; echo "$link"; kill -TERM "$pid"; wait "$pid"
      }
    )";
    const std::string text = read_file(fs::path(SACCADE_SOURCE) / "docs" / page);
    const std::string opening = "```sh\n";
    for (std::size_t at = 0; (at = text.find(opening, at)) != std::string::npos;) {
      at += opening.size();
      script += text.substr(at, text.find("```", at) - at);
    }
    Finished finished = run_program({"bash", "-c", script, "tutorial", SACCADE_PROGRAM, scratch / ""});
    EXPECT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(finished.out, HasSubstr("/?token="));
    return finished;
  }

  Scratch scratch;
};

TEST_F(Tutorial, ANewClinic) {
  const Finished finished = follow("tutorial-clinic.md");
  EXPECT_THAT(finished.out, HasSubstr("Not shown: too few cases"));
  EXPECT_THAT(read_file(scratch / "practice/validation.html"), HasSubstr("Sensitivity"));
  EXPECT_EQ(read_records(scratch / "practice/second/scores.csv").size(), 30);
}

TEST_F(Tutorial, Video) {
  follow("tutorial-video.md");
  EXPECT_EQ(read_records(scratch / "practice/before/events.csv").size(), 3);
  const std::vector<Record> after = read_records(scratch / "practice/after/events.csv");
  ASSERT_EQ(after.size(), 1);
  EXPECT_NEAR(std::stoi(after[0].at("start")), 170, 3);
}

}  // namespace
}  // namespace saccade
