#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace saccade {

/// With control characters replaced, so that a file's name cannot steer the terminal.
[[nodiscard]] std::string printable(std::string_view text);

/// One line of message on standard error.
void say(std::string_view line);

/// A line for each of the first ten.
template <typename Item, typename Describe>
void say_each(const std::vector<Item>& items, Describe describe) {
  constexpr std::size_t kMost = 10;
  for (std::size_t i = 0; i < std::min(items.size(), kMost); ++i) say(describe(items[i]));
  if (items.size() > kMost) say("... and " + std::to_string(items.size() - kMost) + " more like that.");
}

/// A bar with the time left, on standard error if that is a terminal.
class Progress {
 public:
  /// With no total, it only counts.
  Progress(std::string label, std::optional<std::size_t> total);
  ~Progress() { clear(); }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void advance(std::size_t steps = 1);
  /// Takes the bar off its line, for a message. The next step puts it back.
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  void show();

  std::string label_;
  std::size_t total_;  ///< 0 if it is not known.
  std::size_t done_ = 0;
  bool on_terminal_;
  bool shown_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_shown_;
};

}  // namespace saccade
