#include "cases/event_figures.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "cases/events.h"

namespace saccade {

std::string EventFigures::in_words() const {
  return fmt::format("Events: {} of {} found in {}, with {}{}. Left to watch: {:.1f}% of the frames.", found,
                     events, counted(videos, "video"), counted(false_events, "false event"),
                     hours > 0 ? fmt::format(" ({:.1f} an hour)", false_events_an_hour()) : "",
                     100 * share_to_watch);
}

EventFigures measure_events(std::span<const JudgedFrame> frames) {
  struct Tally {
    const Frame* last;
    std::size_t graded = 0;
  };
  std::map<std::string_view, Tally> videos;
  std::vector<RunMember> truths, referrals;
  for (std::uint32_t i = 0; i < frames.size(); ++i) {
    const auto& [frame, referred, diseased] = frames[i];
    Tally& tally = videos.try_emplace(frame.video, Tally{&frame}).first->second;
    if (frame.number > tally.last->number) tally.last = &frame;
    tally.graded += diseased ? 1 : 0;
    if (diseased == true) truths.push_back({i, &frame, 0, true});
    if (referred) referrals.push_back({i, &frame, 0, true});
  }
  EventFigures figures{
      .videos = videos.size(),
      .share_to_watch = static_cast<double>(referrals.size()) / static_cast<double>(frames.size())};
  for (const auto& [name, tally] : videos)
    figures.hours +=
        static_cast<double>(tally.graded) * tally.last->seconds / std::max(1U, tally.last->number) / 3600;
  for (const std::vector<std::uint32_t>& run : join_runs(std::move(truths), kUsualEventGap)) {
    ++figures.events;
    figures.found += std::ranges::any_of(run, [&](std::uint32_t i) { return frames[i].referred; }) ? 1 : 0;
  }
  for (const std::vector<std::uint32_t>& run : join_runs(std::move(referrals), kUsualEventGap)) {
    const auto any = [&](bool diseased) {
      return std::ranges::any_of(run, [&](std::uint32_t i) { return frames[i].diseased == diseased; });
    };
    figures.false_events += any(false) && !any(true) ? 1 : 0;
  }
  return figures;
}

}  // namespace saccade
