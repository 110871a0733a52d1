// The two halves of a round of grading.

#include "app/cli/open_study.h"
#include "app/cli/terminal.h"
#include "core/study/grades.h"
#include "core/study/loop.h"
#include "core/study/videos.h"
#include "core/table/csv_writer.h"
#include "core/table/frame_table.h"
#include "core/table/text.h"

namespace saccade {

ExitStatus next(const NextOptions& options) {
  const std::unique_ptr<Study> study = open_study(options.study);
  const std::vector<StoredCase> cases = next_cases(*study, options.count);
  const std::vector<StoredVideo> videos = stored_videos(*study);
  std::size_t most_photos = 0;
  for (const StoredCase& one : cases) most_photos = std::max(most_photos, one.photos.size());
  // There is no score here, since it would lead the grader.
  std::vector<std::string> header{"case", "grade"};
  for (std::size_t i = 1; i <= most_photos; ++i) header.push_back(fmt::format("photo_{}", i));
  if (!videos.empty()) header.emplace_back("file");
  fmt::print("{}", csv_line(header));
  for (const StoredCase& one : cases) {
    std::vector<std::string> cells{one.record.id, ""};
    for (const StoredPhoto& photo : one.photos) cells.push_back(photo.path);
    if (const auto video = std::ranges::find(videos, split_frame_id(one.record.id).video, &StoredVideo::name);
        video != videos.end())
      cells.push_back(video->path);
    cells.resize(header.size());
    fmt::print("{}", csv_line(cells));
  }
  if (cases.empty()) say("No case is left to grade.");
  return kDone;
}

ExitStatus teach(const TeachOptions& options) {
  const std::unique_ptr<Study> study = open_study(options.study);
  const Taught taught = teach(*study, options.grades, grader_name(options.grader));
  say_each(taught.repairs,
           [](const auto& ids) { return fmt::format(R"(Took "{}" for case "{}".)", ids.first, ids.second); });
  say(fmt::format("Recorded {}{}.", counted(taught.recorded, "grade"),
                  taught.corrections > 0 ? ", with " + counted(taught.corrections, "correction") : ""));
  if (taught.known > 0)
    say(fmt::format("Skipped {} that the study has already.", counted(taught.known, "grade")));
  if (taught.blank > 0) say(fmt::format("Skipped {} with no grade.", counted(taught.blank, "row")));
  if (taught.reserved > 0)
    say(fmt::format("The audit's reserve keeps {} out of training.", counted(taught.reserved, "grade")));
  say_where_it_stands(status_of(*study));
  return kDone;
}

}  // namespace saccade
