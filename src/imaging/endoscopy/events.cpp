#include "imaging/endoscopy/events.h"

#include <algorithm>
#include <unordered_map>

#include "core/table/frame_table.h"

namespace saccade {
namespace {

std::vector<VideoEvent> events_in(std::span<const ScreenedFrame> frames, std::uint32_t gap) {
  std::vector<VideoEvent> events;
  std::array<std::optional<std::size_t>, kStatusNames.size()> latest;
  for (const ScreenedFrame& frame : frames) {
    if (!frame.verdict->suspect) continue;
    const Status status = frame.verdict->status;
    std::optional<std::size_t>& last = latest[static_cast<std::size_t>(status)];
    if (!last || frame.number - events[*last].end.number - 1 > (status == Status::ok ? gap : 0)) {
      last = events.size();
      events.push_back({status, frame, frame, frame});
    }
    VideoEvent& event = events[*last];
    event.end = frame;
    if (frame.verdict->score > event.peak.verdict->score) event.peak = frame;
  }
  return events;
}

}  // namespace

bool Timeline::complete() const {
  return std::ranges::count(events, Status::unreadable, &VideoEvent::status) == 0;
}

std::vector<Timeline> timelines_of(std::span<const Verdict> verdicts, std::span<const double> seconds,
                                   std::uint32_t gap) {
  std::vector<Timeline> timelines;
  std::unordered_map<std::string_view, std::size_t> known;
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    const auto [video, number] = split_frame_id(verdicts[i].id);
    const auto [entry, is_new] = known.try_emplace(video, timelines.size());
    if (is_new) timelines.push_back({std::string(video), {}, {}});
    timelines[entry->second].frames.push_back({number, seconds[i], &verdicts[i]});
  }
  for (Timeline& timeline : timelines) {
    std::ranges::stable_sort(timeline.frames, {}, &ScreenedFrame::number);
    timeline.events = events_in(timeline.frames, gap);
  }
  return timelines;
}

}  // namespace saccade
