#include "sources/videos.h"

#include <algorithm>
#include <set>

#include "base/hash.h"
#include "cases/frame_table.h"
#include "media/format.h"
#include "sources/folder.h"
#include "sources/manifest.h"

namespace saccade {
namespace fs = std::filesystem;

std::optional<Grade> Video::grade_of(const Frame& frame) const {
  const auto found = std::ranges::lower_bound(listed, frame.number, {}, &Listed::frame);
  if (found != listed.end() && found->frame == frame.number && found->grade) return found->grade;
  const auto within = std::ranges::find_if(
      timed, [&](const Timed& one) { return one.grade && one.range.holds(frame.seconds); });
  return within != timed.end() ? within->grade : grade;
}

bool Video::has_grades() const {
  const auto graded = [](const auto& one) { return one.grade.has_value(); };
  return grade || std::ranges::any_of(listed, graded) || std::ranges::any_of(timed, graded);
}

void Video::check_times(std::span<const Case> frames) const {
  for (const Timed& one : timed) {
    if (std::ranges::none_of(frames,
                             [&](const Case& frame) { return one.range.holds(frame.frame.value().seconds); }))
      throw Error("{}, line {}: {} has no frame from {} to {} seconds.", table.string(), one.line, name,
                  one.range.start, one.range.end);
  }
}

std::string hash_of_video(const fs::path& path) {
  if (std::error_code ignored; !fs::is_directory(path, ignored)) return hash_of_file(path, UINTMAX_MAX);
  std::uint64_t hash = 0;
  for (const fs::path& file : frame_files(path)) hash = hash_of(hash_of_file(file), hash);
  return fmt::format("{:016x}", hash);
}

std::vector<Video> read_video_table(const CsvReader& table, const Question& question) {
  const FrameTable frames = FrameTable::read(table, question);
  const auto patient = table.id_column({"patient", "group"});
  std::vector<Video> videos;
  for (const FrameTable::Video& named : frames.videos) {
    const CsvRow& first = frames
                              .rows[named.whole           ? *named.whole
                                    : named.timed.empty() ? named.frames.front().row
                                                          : named.timed.front()]
                              .cells;
    if (named.name.find("://") != std::string::npos)
      throw table.fault(first,
                        fmt::format(R"("{}" is an address. A video must be a local file.)", named.name));
    Video& video = videos.emplace_back(Video{.name = named.name,
                                             .path = beside_table(table, named.name),
                                             .group = first[patient].empty() ? named.name : first[patient],
                                             .whole = named.whole || !named.timed.empty(),
                                             .table = table.path()});
    if (named.whole) video.grade = frames.rows[*named.whole].grade;
    for (const std::uint32_t row : named.timed)
      video.timed.push_back({*frames.rows[row].times, frames.rows[row].grade, frames.rows[row].cells.line});
    for (const auto& [frame, row] : named.frames)
      video.listed.push_back({frame, frames.rows[row].grade, frames.rows[row].cells.line});
  }
  return videos;
}

std::vector<Video> frame_folders(const fs::path& root) {
  std::vector<Video> videos;
  std::set<fs::path> seen;
  for (const fs::path& file : list_folder(root).photos) {
    if (is_video(root / file)) {
      videos.push_back({file, root / file, file});
    } else if (const fs::path folder = file.parent_path();
               seen.insert(folder).second && !frame_files(root / folder).empty()) {
      const std::string name = folder.empty() ? fs::canonical(root).filename() : folder;
      videos.push_back({name, root / folder, name});
    }
  }
  return videos;
}

void drop_repeated_videos(std::vector<Video>& videos) {
  std::map<std::string, Video> firsts;
  std::erase_if(videos, [&](const Video& video) {
    const auto [first, is_new] =
        firsts.try_emplace(video.name, Video{video.name, video.path, "", video.whole && video.table.empty()});
    if (is_new) return false;
    if (std::error_code ignored; !fs::equivalent(first->second.path, video.path, ignored))
      throw Error(R"({} and {} would both be named "{}". Give the folder above them instead.)",
                  first->second.path.string(), video.path.string(), video.name);
    if (!first->second.whole || !video.table.empty())
      throw Error("{}: this video is given twice, with different frames or grades. List it in one table.",
                  video.path.string());
    return true;
  });
}

}  // namespace saccade
