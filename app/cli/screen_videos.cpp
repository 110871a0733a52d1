#include "app/cli/screen_videos.h"

#include <algorithm>

#include "app/cli/batch.h"
#include "app/cli/terminal.h"
#include "app/report/report.h"
#include "app/report/video_report.h"
#include "core/table/frame_table.h"
#include "core/table/text.h"

namespace saccade {

void report_videos(const ScreenOptions& options, const RunRecord& run, const Inputs& inputs,
                   std::span<const Verdict> verdicts, const ResultFolder& folder) {
  std::vector<double> seconds;
  seconds.reserve(inputs.exams.size());
  for (const Exam& exam : inputs.exams) seconds.push_back(exam.seconds);
  const std::vector<Timeline> timelines = timelines_of(verdicts, seconds, options.event_gap);

  VideoWorker worker = own_video_worker(options.batch.threads);
  KeyPictures pictures;
  std::size_t events = 0;
  for (const Timeline& timeline : timelines) {
    events += std::ranges::count(timeline.events, Status::ok, &VideoEvent::status);
    const auto video = std::ranges::find(inputs.videos, timeline.video, &Video::name);
    if (video == inputs.videos.end()) continue;
    std::vector<std::uint32_t> peaks;
    std::vector<double> times;
    const auto out_of_order = [](double before, double after) { return !(before < after); };
    const bool timed =
        video->whole && std::ranges::adjacent_find(timeline.frames, out_of_order, &ScreenedFrame::seconds) ==
                            timeline.frames.end();
    for (const VideoEvent& event : shown_events(timeline)) {
      peaks.push_back(event.peak.number);
      if (timed) times.push_back(event.peak.seconds);
    }
    for (const auto& [frame, jpeg] : worker.pictures(video->path, peaks, times)) {
      const std::string name = report_picture(pictures.size());
      write_file(folder.draft(name), jpeg);
      pictures[frame_id(video->name, frame)] = name;
    }
  }
  write_events(folder.draft("events.csv"), timelines);
  write_videos(folder.draft("videos.csv"), timelines);
  write_file(folder.draft("report.html"),
             video_page(summary_values(run, inputs.exams, verdicts), timelines, run.threshold, pictures));
  const auto incomplete = std::ranges::count(timelines, false, &Timeline::complete);
  say(fmt::format("Found {} in {}{}.", counted(events, "event"), counted(timelines.size(), "video"),
                  incomplete > 0 ? fmt::format(", {} of them incomplete", incomplete) : ""));
}

}  // namespace saccade
