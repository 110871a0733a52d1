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

void Terminal::step(std::string_view words) {
  clear_bar();
  std::fflush(stdout);
  std::fputs(printable(words).append("\n").c_str(), stderr);
}

void Terminal::clear_bar() {
  if (std::exchange(shown_, false)) std::fputs("\r\x1B[K", stderr);
}

void Terminal::progress(std::string_view label, std::size_t done, std::size_t total) {
  constexpr std::size_t kWidth = 24;
  const Clock::time_point now = Clock::now();
  if (std::exchange(label_, label) != label) start_ = now;
  if (label.empty() || isatty(STDERR_FILENO) == 0) return clear_bar();
  if (std::exchange(shown_, true) && now - last_shown_ < std::chrono::milliseconds(100)) return;
  last_shown_ = now;
  if (total == 0) return fmt::print(stderr, "\r{}: {}\x1B[K", printable(label), done);
  const std::size_t filled = kWidth * done / total;
  const double spent = std::chrono::duration<double>(now - start_).count();
  const std::string left =
      done < 4 ? ""
               : in_words(spent * static_cast<double>(total - done) / static_cast<double>(done)) + " left";
  fmt::print(stderr, "\r{} [{:#<{}}{:.<{}}] {}/{}  {}\x1B[K", label, "", filled, "", kWidth - filled, done,
             total, left);
}

}  // namespace saccade
