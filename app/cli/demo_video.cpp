#include "app/cli/demo.h"
#include "app/cli/terminal.h"
#include "core/table/files.h"
#include "imaging/decode/encode_video.h"
#include "imaging/draw/passage.h"

namespace saccade {

void demo_video(const DemoOptions& options) {
  namespace fs = std::filesystem;
  using enum Sighting::Kind;
  const fs::path& folder = options.output;
  const fs::path study = folder / "drawn-video.study";
  const std::string grader(kDemoGrader);
  const auto draw = [&](const char* name, std::uint64_t patient, std::vector<Sighting> sightings) {
    const DrawnPassage passage(patient, std::move(sightings));
    write_file(folder / name, encode_mp4(400, 10, [&](int number) { return passage.frame(number); }));
  };
  draw("drawn-first.mp4", 3 * options.seed, {{bleeding, 50, 74}, {bleeding, 200, 229}, {bleeding, 330, 349}});
  draw("drawn-second.mp4", 3 * options.seed + 1,
       {{residue, 40, 69}, {bleeding, 170, 194}, {residue, 290, 319}});
  write_file(folder / "drawn-first.csv",
             "video,start,end,grade\ndrawn-first.mp4,0,399,normal\ndrawn-first.mp4,50,74,suspect\n"
             "drawn-first.mp4,200,229,suspect\ndrawn-first.mp4,330,349,suspect\n");
  write_file(folder / "drawn-correction.csv", "video,start,end,grade\ndrawn-second.mp4,30,79,normal\n");
  const auto screen_second = [&](const char* results) {
    screen({.batch = {.inputs = {folder / "drawn-second.mp4"},
                      .output = folder / results,
                      .threads = options.threads},
            .study = study,
            .drawn = true});
  };

  say_step("5. A drawn capsule video, with its three bleedings marked, trains an SVM.",
           "add drawn-video.study drawn-first.csv drawn-second.mp4");
  add({study,
       {.inputs = {folder / "drawn-first.csv", folder / "drawn-second.mp4"}, .threads = options.threads},
       grader});
  say_step("6. It screens a second video, which has one bleeding and two patches of harmless red residue.",
           "screen drawn-second.mp4 -o video-before --study drawn-video.study");
  screen_second("video-before");
  say_step("7. The physician calls the first patch normal. The SVM resumes from where it was.",
           "teach drawn-video.study drawn-correction.csv");
  teach({study, folder / "drawn-correction.csv", grader});
  say_step("8. The same video again. Nobody has graded the second patch or the bleeding.",
           "screen drawn-second.mp4 -o video-after --study drawn-video.study");
  screen_second("video-after");
}

}  // namespace saccade
