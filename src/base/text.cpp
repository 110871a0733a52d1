#include "base/text.h"

#include <fmt/core.h>

#include <fmt/chrono.h>
#include <algorithm>
#include <array>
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
  const auto is_plain = [](unsigned char c) { return c > ' ' && c < 0x80; };
  if (!text.empty() && is_plain(text.front()) && is_plain(text.back())) return text;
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

bool is_missing(std::string_view word) {
  constexpr std::array kMarks{"",     "na",   "n/a",     "#n/a", "nan", "-nan",
                              "null", "none", "missing", "?",    "-",   "."};
  return std::ranges::count(kMarks, word) > 0;
}

std::optional<double> parse_number(std::string_view text, bool decimal_comma) {
  if (decimal_comma && text.find(',') != std::string_view::npos) {
    std::string pointed(text);
    std::ranges::replace(pointed, ',', '.');
    return parse_number(pointed);
  }
  const std::string_view digits = trimmed(text);
  // Spreadsheets in Nordic locales save the typographic minus.
  if (constexpr std::string_view kMinus = "\u2212"; digits.starts_with(kMinus))
    return parse_number(fmt::format("-{}", digits.substr(kMinus.size())));
  const char* last = digits.data() + digits.size();
  double value = 0;
  const auto [end, fault] = std::from_chars(digits.data() + (digits.starts_with('+') ? 1 : 0), last, value);
  if (fault != std::errc{} || end != last || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string timestamp() { return fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))); }

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace saccade
