#include "app/worker/demo_pictures.h"

#include <fmt/core.h>
#include <tbb/parallel_for_each.h>
#include <tbb/task_arena.h>
#include <mutex>

#include "base/csv_writer.h"
#include "base/files.h"
#include "media/decode/encode.h"
#include "media/decode/encode_video.h"
#include "research/draw/clinic.h"
#include "research/draw/passage.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

std::string image_of(const ClinicPhoto& photo) {
  return fmt::format("drawn-photos/{}_{}.jpg", photo.exam, name_of(photo.eye.side));
}

void write_manifests(const fs::path& folder, std::span<const ClinicPhoto> all) {
  const auto write = [&](const char* name, std::span<const ClinicPhoto> photos, bool graded) {
    Cells rows{{"image", "exam", "eye", "grade"}};
    for (const ClinicPhoto& photo : photos)
      rows.push_back({image_of(photo), photo.exam, name_of(photo.eye.side),
                      graded ? std::to_string(photo.eye.grade) : ""});
    write_file(folder / name, csv_text(rows));
  };
  // A third of the patients, with two eyes each, come after the learning.
  const std::size_t later = 2 * ((all.size() / 2 + 2) / 3);
  write("drawn-exams.csv", all, true);
  write("drawn-pool.csv", all.first(std::max<std::size_t>(2, all.size() - later)), false);
  write("drawn-later.csv", all.last(later), true);
}

void draw_videos(const fs::path& folder, std::uint64_t seed) {
  using enum Sighting::Kind;
  const auto draw = [&](const char* name, std::uint64_t patient, std::vector<Sighting> sightings) {
    const DrawnPassage passage(patient, std::move(sightings));
    write_file(folder / name, encode_mp4(400, 10, [&](int number) { return passage.frame(number); }));
  };
  draw("drawn-first.mp4", 3 * seed, {{bleeding, 50, 74}, {bleeding, 200, 229}, {bleeding, 330, 349}});
  draw("drawn-second.mp4", 3 * seed + 1, {{residue, 40, 69}, {bleeding, 170, 194}, {residue, 290, 319}});
  write_file(folder / "drawn-first.csv",
             "video,start,end,grade\ndrawn-first.mp4,0,399,normal\ndrawn-first.mp4,50,74,suspect\n"
             "drawn-first.mp4,200,229,suspect\ndrawn-first.mp4,330,349,suspect\n");
  write_file(folder / "drawn-correction.csv", "video,start,end,grade\ndrawn-second.mp4,30,79,normal\n");
}

}  // namespace

void draw_demo(const fs::path& folder, int patients, std::uint64_t seed, int threads,
               const Channel& channel) {
  channel.send("");
  std::vector<ClinicPhoto> photos = plan_clinic(patients, seed);
  std::mutex sending;
  tbb::task_arena(std::min(threads, tbb::info::default_concurrency())).execute([&] {
    tbb::parallel_for_each(photos, [&](ClinicPhoto& photo) {
      photo.eye.odd_camera = true;
      write_file(folder / image_of(photo), encode_jpeg(draw_eye(photo.eye).picture, 92));
      const std::scoped_lock lock(sending);
      channel.send("");
    });
  });
  write_manifests(folder, photos);
  draw_videos(folder, seed);
  channel.send("done");
}

}  // namespace saccade
