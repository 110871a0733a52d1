#include "cases/events.h"

#include <map>
#include <unordered_map>

namespace saccade {

std::vector<std::vector<std::uint32_t>> join_runs(std::vector<RunMember> members, std::uint32_t gap) {
  std::ranges::stable_sort(members, {}, [](const RunMember& one) {
    return std::tie(one.frame->video, one.kind, one.frame->number);
  });
  std::vector<std::vector<std::uint32_t>> runs;
  const RunMember* last = nullptr;
  for (const RunMember& one : members) {
    if (last == nullptr || last->kind != one.kind || last->frame->video != one.frame->video ||
        one.frame->number - last->frame->number - 1 > (one.bridges ? gap : 0))
      runs.emplace_back();
    runs.back().push_back(one.place);
    last = &one;
  }
  std::ranges::sort(runs);
  return runs;
}

bool Timeline::complete() const {
  return std::ranges::count(events, Status::unreadable, &VideoEvent::status) == 0;
}

std::vector<Timeline> timelines_of(std::span<const Case> frames, std::span<const Verdict> verdicts,
                                   std::uint32_t gap) {
  std::vector<Timeline> timelines;
  std::unordered_map<std::string_view, std::size_t> known;
  std::vector<RunMember> referred;
  const auto screened = [&](std::uint32_t i) {
    return ScreenedFrame{frames[i].frame->number, frames[i].frame->seconds, &verdicts[i]};
  };
  for (std::uint32_t i = 0; i < frames.size(); ++i) {
    const Frame& frame = frames[i].frame.value();
    const auto [entry, is_new] = known.try_emplace(frame.video, timelines.size());
    if (is_new) timelines.push_back({frame.video, {}, {}});
    timelines[entry->second].frames.push_back(screened(i));
    if (verdicts[i].suspect) referred.push_back(RunMember::referred(i, frame, verdicts[i].status));
  }
  for (const std::vector<std::uint32_t>& run : join_runs(std::move(referred), gap)) {
    const std::uint32_t peak = std::ranges::max(run, {}, [&](std::uint32_t i) { return verdicts[i].score; });
    timelines[known[frames[peak].frame->video]].events.push_back(
        {verdicts[peak].status, screened(run.front()), screened(run.back()), screened(peak)});
  }
  for (Timeline& timeline : timelines) {
    std::ranges::stable_sort(timeline.frames, {}, &ScreenedFrame::number);
    std::ranges::stable_sort(timeline.events, {}, [](const VideoEvent& event) { return event.start.number; });
  }
  return timelines;
}

}  // namespace saccade
