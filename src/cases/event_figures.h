#pragma once

#include <optional>
#include <span>

#include "cases/frame.h"

namespace saccade {

/// How well whole events are found, which matters more to a reader than single frames do.
struct EventFigures {
  std::size_t videos = 0;
  std::size_t events = 0;  ///< Runs of frames that were graded suspect.
  std::size_t found = 0;   ///< Those with a referred frame.
  std::size_t false_events =
      0;                      ///< Runs of referred frames with a normal one among them, and no suspect one.
  double hours = 0;           ///< Of the graded frames; NaN if a video has no times.
  double share_to_watch = 0;  ///< Of all frames, those that are referred.

  [[nodiscard]] double false_events_an_hour() const { return static_cast<double>(false_events) / hours; }
  [[nodiscard]] std::string in_words() const;
};

struct JudgedFrame {
  Frame frame;
  bool referred;
  std::optional<bool> diseased;
};

[[nodiscard]] EventFigures measure_events(std::span<const JudgedFrame> frames);

}  // namespace saccade
