#include "app/cli/demo.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <map>
#include <mutex>

#include "app/cli/open_study.h"
#include "app/cli/terminal.h"
#include "app/report/study_status.h"
#include "core/study/grades.h"
#include "core/table/csv_writer.h"
#include "core/table/text.h"
#include "imaging/analyse/exam.h"
#include "imaging/analyse/process_setup.h"
#include "imaging/decode/encode.h"
#include "imaging/draw/clinic.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

std::string image_of(const ClinicPhoto& photo) {
  return fmt::format("drawn-photos/{}_{}.jpg", photo.exam, name_of(photo.eye.side));
}

void draw_photos(const DemoOptions& options, const std::vector<ClinicPhoto>& photos) {
  prepare_for_pictures();
  Progress progress("Drawing", photos.size());
  std::mutex progress_mutex;
  tbb::task_arena(std::min(options.threads, tbb::info::default_concurrency())).execute([&] {
    tbb::parallel_for(std::size_t{0}, photos.size(), [&](std::size_t i) {
      EyeOptions eye = photos[i].eye;
      eye.odd_camera = true;
      write_file(options.output / image_of(photos[i]), encode_jpeg(draw_eye(eye).picture, 92));
      const std::scoped_lock lock(progress_mutex);
      progress.advance();
    });
  });
}

fs::path write_manifest(fs::path path, std::span<const ClinicPhoto> photos, bool graded) {
  std::string text = csv_line({"image", "exam", "eye", "grade"});
  for (const ClinicPhoto& photo : photos) {
    text += csv_line({image_of(photo), photo.exam, std::string(name_of(photo.eye.side)),
                      graded ? std::to_string(photo.eye.grade) : ""});
  }
  write_file(path, text);
  return path;
}

/// Plays the grader, who answers with the lesions that were drawn.
void grade_until_told_to_stop(const fs::path& path, std::span<const ClinicPhoto> photos) {
  std::map<std::string, int> truth;
  for (const ClinicPhoto& photo : photos) truth[photo.exam] = std::max(truth[photo.exam], photo.eye.grade);
  const std::unique_ptr<Study> study = open_study(path);
  const fs::path sheet = path.parent_path() / "drawn-grades.csv";
  for (StudyStatus status = status_of(*study); status.open > 0 && !advice_on(status).stop;) {
    std::string grades = csv_line({"case", "grade"});
    for (const StoredCase& one : next_cases(*study, 20))
      grades += csv_line({one.record.id, std::to_string(truth.at(one.record.id))});
    write_file(sheet, grades);
    teach(*study, sheet, std::string(kDemoGrader));
    status = status_of(*study);
    say(fmt::format("{:>4} grades. {}", status.graded, advice_on(status).words));
  }
}

}  // namespace

void clear_earlier_study(const fs::path& path) {
  if (!fs::exists(path)) return;
  bool is_demo = true;
  {
    const std::unique_ptr<Study> study = open_study(path);
    for (const GradeRecord& entry : grade_log(*study)) is_demo = is_demo && entry.grader == kDemoGrader;
    for_each_case(*study,
                  [&](const StoredCase& one) { is_demo = is_demo && one.record.id.starts_with("drawn-"); });
  }
  if (!is_demo)
    throw Error("{}: this study holds work of yours. Move it, or give another folder.", path.string());
  fs::remove(path);
}

void say_step(std::string_view what, std::string_view command) {
  std::fflush(stdout);
  say("");
  say(what);
  say(fmt::format("$ saccade {}", command));
}

ExitStatus demo(const DemoOptions& options) {
  const fs::path study = options.output / "drawn.study";
  clear_earlier_study(study);
  clear_earlier_study(options.output / "drawn-video.study");
  say(fmt::format(
      "Drawing a clinic of {} in {}. These eyes are drawn, not photographed, so the figures say nothing "
      "of real ones.",
      counted(options.exams, "patient"), options.output.string()));
  say("Its camera has flecks on the lens that look like exudates.");
  const std::vector<ClinicPhoto> photos = plan_clinic(options.exams, options.seed);
  draw_photos(options, photos);
  // A third of the patients, with two eyes each, come after the learning.
  const std::size_t later_photos = 2 * static_cast<std::size_t>((options.exams + 2) / 3);
  const auto earlier = std::span(photos).first(std::max<std::size_t>(2, photos.size() - later_photos));
  write_manifest(options.output / "drawn-exams.csv", photos, true);
  const fs::path pool = write_manifest(options.output / "drawn-pool.csv", earlier, false);
  const fs::path later =
      write_manifest(options.output / "drawn-later.csv", std::span(photos).last(later_photos), true);

  const auto screen_later = [&](const char* folder, const fs::path& by) {
    const ExitStatus screened =
        screen({.batch = {.inputs = {later}, .output = options.output / folder, .threads = options.threads},
                .study = by,
                .drawn = true});
    evaluate({.scores = options.output / folder / "scores.csv", .grades = later});
    return screened;
  };
  say_step("1. The shipped model screens a third of the patients.",
           "screen drawn-later.csv -o results-shipped");
  screen_later("results-shipped", {});
  say_step("2. The other patients go into a study, ungraded.", "add drawn.study drawn-pool.csv");
  add({study, {.inputs = {pool}, .threads = options.threads}, ""});
  say_step("3. A grader answers the study's questions, twenty at a time.",
           "next drawn.study -n 20; saccade teach drawn.study drawn-grades.csv");
  grade_until_told_to_stop(study, earlier);
  say_step("4. The clinic's own model screens that first third, which it has never seen.",
           "screen drawn-later.csv -o results --study drawn.study");
  const ExitStatus status = screen_later("results", study);
  demo_video(options);
  return status;
}

}  // namespace saccade
