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
    if (one.parts) {
      last = nullptr;
      continue;
    }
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

namespace {

/// A run's kind is its status, or this plus the place of its finding.
constexpr int kFirstFinding = kStatusNames.size();

void add_members(std::uint32_t place, const Frame& frame, const Verdict& verdict,
                 std::vector<RunMember>& members) {
  if (verdict.status != Status::ok || (verdict.findings.empty() && verdict.suspect))
    members.push_back(RunMember::referred(place, frame, verdict.status));
  if (verdict.findings.empty() && !verdict.suspect && verdict.is_physicians())
    members.push_back({place, &frame, 0, true, true});
  for (int kind = kFirstFinding; const Verdict::Found& found : verdict.findings) {
    if (found.suspect || found.by_physician) members.push_back({place, &frame, kind, true, !found.suspect});
    ++kind;
  }
}

void put_in_order(Timeline& timeline) {
  std::ranges::stable_sort(timeline.frames, {}, &ScreenedFrame::number);
  std::ranges::stable_sort(timeline.events, std::greater(), &VideoEvent::score);
  for (std::size_t rank = 0; VideoEvent & event : timeline.events)
    event.rank = event.status == Status::ok ? ++rank : 0;
  std::ranges::stable_sort(timeline.events, {}, [](const VideoEvent& event) { return event.start.number; });
}

}  // namespace

std::vector<Timeline> timelines_of(std::span<const Case> frames, std::span<const Verdict> verdicts,
                                   std::uint32_t gap) {
  std::vector<Timeline> timelines;
  std::unordered_map<std::string_view, std::size_t> known;
  std::vector<RunMember> members;
  const auto screened = [&](std::uint32_t i) {
    return ScreenedFrame{frames[i].frame->number, frames[i].frame->seconds, &verdicts[i]};
  };
  for (std::uint32_t i = 0; i < frames.size(); ++i) {
    const Frame& frame = frames[i].frame.value();
    const auto [entry, is_new] = known.try_emplace(frame.video, timelines.size());
    if (is_new) timelines.push_back({frame.video, {}, {}});
    timelines[entry->second].frames.push_back(screened(i));
    add_members(i, frame, verdicts[i], members);
  }
  std::map<int, std::vector<RunMember>> by_kind;
  for (const RunMember& one : members) by_kind[one.kind].push_back(one);
  for (auto& entry : by_kind) {
    const int finding = entry.first - kFirstFinding;
    const auto score = [&](std::uint32_t i) {
      return finding < 0 ? verdicts[i].score : verdicts[i].findings[finding].score;
    };
    for (const std::vector<std::uint32_t>& run : join_runs(std::move(entry.second), gap)) {
      const std::uint32_t peak = std::ranges::max(run, {}, score);
      timelines[known[frames[peak].frame->video]].events.push_back(
          {finding < 0 ? verdicts[peak].status : Status::ok, screened(run.front()), screened(run.back()),
           screened(peak), finding < 0 ? "" : verdicts[peak].findings[finding].name, score(peak)});
    }
  }
  std::ranges::for_each(timelines, put_in_order);
  return timelines;
}

}  // namespace saccade
