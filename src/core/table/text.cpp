#include "core/table/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace saccade {

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::string_view trimmed(std::string_view text) {
  using namespace std::string_view_literals;
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : {" "sv, "\t"sv, "\r"sv, "\n"sv, "\0"sv, "\xC2\xA0"sv}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

std::string keyword(std::string_view text) {
  std::string word;
  for (const char c : lower_case(trimmed(text))) {
    const bool gap = c == ' ' || (!word.empty() && (c == '_' || c == '-'));
    if (!gap || !word.ends_with(' ')) word += gap ? ' ' : c;
  }
  return word;
}

std::optional<double> parse_number(std::string_view text, bool decimal_comma) {
  std::string digits(trimmed(text));
  if (decimal_comma) std::replace(digits.begin(), digits.end(), ',', '.');
  const char* last = digits.data() + digits.size();
  double value = 0;
  const auto [end, fault] = std::from_chars(digits.data() + (digits.starts_with('+') ? 1 : 0), last, value);
  if (fault != std::errc{} || end != last || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace saccade
