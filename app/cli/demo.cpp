#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <mutex>

#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "core/table/csv_writer.h"
#include "core/table/files.h"
#include "core/table/text.h"
#include "imaging/analyse/exam.h"
#include "imaging/analyse/process_setup.h"
#include "imaging/decode/encode.h"
#include "imaging/draw/clinic.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

constexpr std::string_view kManifest = "drawn-exams.csv";

std::string image_of(const ClinicPhoto& photo) {
  return fmt::format("drawn-photos/{}_{}.jpg", photo.exam, name_of(photo.eye.side));
}

void draw_clinic(const DemoOptions& options) {
  const std::vector<ClinicPhoto> photos = plan_clinic(options.exams, options.seed);
  prepare_for_pictures();
  Progress progress("Drawing", photos.size());
  std::mutex progress_mutex;
  tbb::task_arena(std::min(options.threads, tbb::info::default_concurrency())).execute([&] {
    tbb::parallel_for(std::size_t{0}, photos.size(), [&](std::size_t i) {
      write_file(options.output / image_of(photos[i]), encode_jpeg(draw_eye(photos[i].eye).picture, 92));
      const std::scoped_lock lock(progress_mutex);
      progress.advance();
    });
  });
  std::string manifest = csv_line({"image", "exam", "eye", "grade"});
  for (const ClinicPhoto& photo : photos) {
    manifest += csv_line(
        {image_of(photo), photo.exam, std::string(name_of(photo.eye.side)), std::to_string(photo.eye.grade)});
  }
  write_file(options.output / kManifest, manifest);
}

}  // namespace

ExitStatus demo(const DemoOptions& options) {
  say(fmt::format("Drawing a clinic of {} in {}. These eyes are drawn, not photographed.",
                  counted(options.exams, "patient"), options.output.string()));
  draw_clinic(options);
  const fs::path manifest = options.output / kManifest;
  const fs::path results = options.output / "results";
  const ExitStatus status =
      screen({.batch = {.inputs = {manifest}, .output = results, .threads = options.threads}, .drawn = true});
  say("");
  say("Against the lesions that were drawn, which says nothing of real eyes:");
  evaluate({.scores = results / "scores.csv", .grades = manifest});
  return status;
}

}  // namespace saccade
