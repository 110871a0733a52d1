#pragma once

#include <chrono>

#include "base/notice.h"

namespace saccade {

/// With control characters replaced, so that a file's name cannot steer the terminal.
[[nodiscard]] std::string printable(std::string_view text);

/// Writes messages to standard error and, if that is a terminal, a bar with the time left.
class Terminal : public Observer {
 public:
  void step(std::string_view words) override;
  void notice(const Notice& notice) override { step(notice.text); }
  void progress(std::string_view label, std::size_t done, std::size_t total) override;

 private:
  using Clock = std::chrono::steady_clock;
  void clear_bar();

  std::string label_;
  bool shown_ = false;
  Clock::time_point start_;
  Clock::time_point last_shown_;
};

}  // namespace saccade
