#include "app/report/video_report.h"

#include <algorithm>
#include <cmath>

#include "app/report/chart.h"
#include "base/csv_writer.h"
#include "base/files.h"
#include "base/text.h"
#include "cases/shortlist.h"

namespace saccade {
namespace {

std::string seconds_cell(const ScreenedFrame& frame) {
  return std::isnan(frame.seconds) ? "" : fmt::format("{:.3f}", frame.seconds);
}

/// "1:02:03.4".
std::string clock_time(double seconds) {
  const long tenths = std::lround(10 * std::max(0.0, seconds));
  return fmt::format("{}:{:02}:{:02}.{}", tenths / 36'000, tenths / 600 % 60, tenths / 10 % 60, tenths % 10);
}

std::size_t events_proper(const Timeline& timeline) {
  return std::ranges::count(timeline.events, Status::ok, &VideoEvent::status);
}

std::size_t frames_with(const Timeline& timeline, Status status) {
  return std::ranges::count(timeline.frames, status,
                            [](const ScreenedFrame& frame) { return frame.verdict->status; });
}

/// The last reason, which is that of the video's end if it was cut short.
std::string why_incomplete(const Timeline& timeline) {
  std::string reason;
  for (const VideoEvent& event : timeline.events) {
    if (event.status == Status::unreadable) reason = event.end.verdict->reason;
  }
  return reason;
}

std::string timeline_plot(const Timeline& timeline, double threshold) {
  constexpr int kWidth = 1100;
  const double length = timeline.frames.back().number + 1.0;
  const double column =
      std::max(1.0, length / kWidth);  // each shows its highest score, so that no peak is lost
  Plot plot("The score of each frame", axis_over("Frame", 0, std::max(10.0, length), INFINITY),
            {"Score", {0, 0.5, 1}}, kWidth, 90);
  std::map<long, double> highest;
  for (const ScreenedFrame& frame : timeline.frames) {
    double& score = highest[std::lround(std::floor(frame.number / column))];
    score = std::max(score, frame.verdict->score.value_or(0));
  }
  std::vector<Point> floor, tops;
  for (const auto& [index, score] : highest) {
    const double left = static_cast<double>(index) * column;
    tops.insert(tops.end(), {{left, 0}, {left, score}, {left + column, score}, {left + column, 0}});
  }
  std::array<double, kStatusNames.size()> drawn_to{};
  for (const VideoEvent& event : timeline.events) {
    double& reached = drawn_to[static_cast<std::size_t>(event.status)];
    if (event.end.number < reached) continue;
    const double from = event.start.number;
    reached = std::max(event.end.number + 1.0, from + 2 * length / kWidth);
    plot.band(std::vector<Point>{{from, 0}, {reached, 0}}, std::vector<Point>{{from, 1}, {reached, 1}},
              event.status == Status::ok ? "event" : "gap");
  }
  plot.band(tops, floor, "scores");
  if (!std::isnan(threshold)) plot.line(std::vector<Point>{{0, threshold}, {INFINITY, threshold}}, "chance");
  return plot.svg();
}

std::string grading_in_words(const Timeline& timeline, const VideoEvent& event) {
  std::size_t referred = 0;
  std::size_t graded = 0;
  for (auto frame = std::ranges::lower_bound(timeline.frames, event.start.number, {}, &ScreenedFrame::number);
       frame != timeline.frames.end() && frame->number <= event.end.number; ++frame) {
    if (!frame->verdict->suspect || frame->verdict->status != Status::ok) continue;
    ++referred;
    graded += frame->verdict->reason.starts_with(kByPhysician) ? 1 : 0;
  }
  if (graded == 0) return "";
  return graded == referred
             ? "Graded by a physician."
             : fmt::format("A physician graded {} of its {} referred frames.", graded, referred);
}

Json card_of(const Timeline& timeline, const VideoEvent& event, const KeyPictures& pictures) {
  const Verdict& peak = *event.peak.verdict;
  const auto picture = pictures.find(peak.id);
  const bool timed = !std::isnan(event.start.seconds + event.end.seconds);
  return {
      {"picture", picture == pictures.end() ? "" : picture->second},
      {"when",
       timed ? fmt::format("{} to {}", clock_time(event.start.seconds), clock_time(event.end.seconds)) : ""},
      {"frames", fmt::format("Frames {} to {}", event.start.number, event.end.number)},
      {"finding", event.finding},
      {"score", fmt::format("{:.3f}", event.score.value_or(0))},
      {"peak", std::to_string(event.peak.number)},
      {"graded", grading_in_words(timeline, event)}};
}

}  // namespace

void write_events(const std::filesystem::path& path, std::span<const Timeline> timelines) {
  OutputFile file(path);
  file.write(csv_line({"video", "start", "end", "start_time", "end_time", "peak_score", "peak_frame", "kind",
                       "rank", "finding"}));
  for (const Timeline& timeline : timelines) {
    for (const auto& [status, start, end, peak, finding, score, rank] : timeline.events) {
      file.write(csv_line({timeline.video, std::to_string(start.number), std::to_string(end.number),
                           seconds_cell(start), seconds_cell(end), score ? fmt::format("{}", *score) : "",
                           std::to_string(peak.number),
                           std::string(status == Status::ok ? "suspect" : name_of(status)),
                           rank > 0 ? std::to_string(rank) : "", finding}));
    }
  }
  file.commit();
}

void write_videos(const std::filesystem::path& path, std::span<const Timeline> timelines) {
  OutputFile file(path);
  file.write(
      csv_line({"video", "frames", "ungradable", "unreadable", "events", "status", "reason", "frame_rate"}));
  for (const Timeline& timeline : timelines) {
    const auto timed = std::find_if(timeline.frames.rbegin(), timeline.frames.rend(),
                                    [](const ScreenedFrame& one) { return one.seconds > 0; });
    file.write(csv_line(
        {timeline.video, std::to_string(timeline.frames.size()),
         std::to_string(frames_with(timeline, Status::ungradable)),
         std::to_string(frames_with(timeline, Status::unreadable)), std::to_string(events_proper(timeline)),
         timeline.complete() ? "complete" : "incomplete", why_incomplete(timeline),
         timed == timeline.frames.rend() ? "" : fmt::format("{:.6g}", timed->number / timed->seconds)}));
  }
  file.commit();
}

void write_shortlist(const std::filesystem::path& path, std::span<const Timeline> timelines,
                     std::size_t count, std::span<const Case> cases, std::span<const Verdict> verdicts) {
  OutputFile file(path);
  file.write(csv_line({"video", "rank", "frame", "time", "score", "decision", "finding"}));
  for (const Timeline& timeline : timelines) {
    const auto features_at = [&](std::size_t i) {
      return cases[timeline.frames[i].verdict - verdicts.data()].features.values();
    };
    for (std::size_t rank = 0; const std::size_t i : shortlist_of(timeline.frames, count, features_at)) {
      const ScreenedFrame& frame = timeline.frames[i];
      file.write(csv_line({timeline.video, std::to_string(++rank), std::to_string(frame.number),
                           seconds_cell(frame), fmt::format("{}", frame.verdict->score.value_or(1)),
                           frame.verdict->suspect ? "suspect" : "normal", frame.verdict->findings_text()}));
    }
  }
  file.commit();
}

std::vector<VideoEvent> shown_events(const Timeline& timeline) {
  constexpr std::size_t kMostShown = 60;
  std::vector<VideoEvent> events = timeline.events;
  std::erase_if(events, [](const VideoEvent& event) { return event.status != Status::ok; });
  std::ranges::stable_sort(events, std::greater(), &VideoEvent::score);
  events.resize(std::min(events.size(), kMostShown));
  std::ranges::sort(events, {}, [](const VideoEvent& event) { return event.start.number; });
  return events;
}

std::string video_page(Json summary, std::span<const Timeline> timelines, double threshold,
                       const KeyPictures& pictures) {
  Json videos = Json::array();
  for (const Timeline& timeline : timelines) {
    Json cards = Json::array();
    for (const VideoEvent& event : shown_events(timeline))
      cards.push_back(card_of(timeline, event, pictures));
    const std::size_t more = events_proper(timeline) - cards.size();
    videos.push_back(Json{
        {"name", timeline.video},
        {"counts",
         fmt::format("{} in {}; {} ungradable, {} unreadable.", counted(events_proper(timeline), "event"),
                     counted(timeline.frames.size(), "frame"), frames_with(timeline, Status::ungradable),
                     frames_with(timeline, Status::unreadable))},
        {"incomplete", timeline.complete() ? "" : why_incomplete(timeline)},
        {"timeline", timeline_plot(timeline, threshold)},
        {"events", cards},
        {"more", more == 0 ? "" : std::to_string(more)}});
  }
  summary["videos"] = videos;
  return render_page("videos.html", summary);
}

}  // namespace saccade
