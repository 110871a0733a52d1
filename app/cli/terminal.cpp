#include "app/cli/terminal.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace saccade {
namespace {

std::string in_words(double seconds) {
  const long whole = std::lround(seconds);
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe(text);
  std::ranges::replace_if(
      safe, [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
  return safe;
}

void say(std::string_view line) { std::fputs(printable(line).append("\n").c_str(), stderr); }

Progress::Progress(std::string label, std::optional<std::size_t> total)
    : label_(std::move(label)),
      total_(total.value_or(0)),
      on_terminal_(isatty(STDERR_FILENO) != 0 && total != 0U) {
  show();
}

void Progress::advance(std::size_t steps) {
  done_ += steps;
  if (!shown_ || Clock::now() - last_shown_ > std::chrono::milliseconds(100)) show();
}

void Progress::clear() {
  if (std::exchange(shown_, false)) std::fputs("\r\x1B[K", stderr);
}

void Progress::show() {
  if (!on_terminal_) return;
  constexpr std::size_t kWidth = 24;
  shown_ = true;
  last_shown_ = Clock::now();
  if (total_ == 0) return fmt::print(stderr, "\r{}: {}\x1B[K", label_, done_);
  const std::size_t filled = kWidth * done_ / total_;
  const double spent = std::chrono::duration<double>(last_shown_ - start_).count();
  const std::string left =
      done_ < 4
          ? ""
          : in_words(spent * static_cast<double>(total_ - done_) / static_cast<double>(done_)) + " left";
  fmt::print(stderr, "\r{} [{:#<{}}{:.<{}}] {}/{}  {}\x1B[K", label_, "", filled, "", kWidth - filled, done_,
             total_, left);
}

}  // namespace saccade
