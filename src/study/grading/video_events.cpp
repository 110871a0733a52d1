#include "study/grading/video_events.h"

namespace saccade {

std::vector<Screened> graded_frames(Store& store, const std::string& video,
                                    std::span<const Screened> earlier) {
  std::vector<Screened> frames;
  for (const FrameState& one : store.media.frame_states(video)) {
    const Frame frame{video, one.number, one.seconds};
    const bool known = frames.size() < earlier.size() && earlier[frames.size()].number == one.case_number;
    const Verdict opinion = known ? earlier[frames.size()].opinion
                                  : Verdict{frame.id(), {}, one.status != Status::ok, one.status};
    frames.push_back({one.case_number, opinion, one.grade, frame});
  }
  return frames;
}

std::optional<NumberedModel> model_for_events(Store& store) {
  std::optional<NumberedModel> in_use = stored_model_in_use(store);
  return in_use && in_use->model.threshold > 0 ? in_use : std::nullopt;
}

DecidedVideo::DecidedVideo(std::span<const Screened> frames, const Question& question,
                           std::uint32_t event_gap)
    : decisions(decisions_of(frames, question)) {
  std::vector<Case> cases;
  for (const Screened& one : frames) cases.push_back({.frame = one.frame});
  if (cases.empty()) return;
  timeline = std::move(timelines_of(cases, decisions, event_gap).front());
  // With no score to go by, the middle of a stretch shows it best.
  for (VideoEvent& event : timeline.events) {
    if (!event.score)
      event.peak = *std::ranges::lower_bound(timeline.frames, (event.start.number + event.end.number) / 2, {},
                                             &ScreenedFrame::number);
  }
}

}  // namespace saccade
