#include "base/id_matcher.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "base/text.h"

namespace saccade {
namespace {

constexpr int kSpreadsheetDigits = 15;

/// Scientific notation keeps the digits that it shows, and at least three, since zeros at the end are cut.
int digits_of(std::string_view cell) {
  const std::size_t exponent = cell.find_first_of("eE");
  if (exponent == std::string_view::npos) return kSpreadsheetDigits;
  const auto shown =
      std::ranges::count_if(cell.substr(0, exponent), [](unsigned char c) { return isdigit(c); });
  return static_cast<int>(std::clamp<std::ptrdiff_t>(shown, 3, kSpreadsheetDigits));
}

/// What a spreadsheet may leave of an id: it rounds, but cuts a long whole number after 15 digits.
std::array<double, 2> remains_of(std::string_view id, double value, int digits) {
  if (digits == kSpreadsheetDigits && id.size() <= kSpreadsheetDigits) return {value, value};
  const double rounded = parse_number(fmt::format("{:.{}e}", value, digits - 1)).value_or(value);
  std::string cut(id.substr(std::min(id.find_first_not_of('0'), id.size())));
  if (cut.size() <= kSpreadsheetDigits || cut.find_first_not_of("0123456789") != std::string::npos)
    return {rounded, rounded};
  std::fill(cut.begin() + kSpreadsheetDigits, cut.end(), '0');
  return {rounded, parse_number(cut).value_or(value)};
}

}  // namespace

bool is_rounded_id(const std::string& cell) {
  return lower_case(cell).find("e+") != std::string::npos && parse_number(cell, true);
}

std::string rounded_id_fault(const std::string& cell) {
  return fmt::format(
      R"(a spreadsheet has rounded the id "{}", so it may stand for several. Take the ids from their source again, and save the column as text.)",
      cell);
}

IdMatcher::IdMatcher(std::span<const std::string> cells) {
  for (const std::string& cell : cells) {
    if (!lookalikes_.try_emplace(cell).second) continue;
    by_lower_case_.emplace(lower_case(cell), cell);
    if (const auto value = parse_number(cell, true)) by_value_[digits_of(cell)].emplace(*value, cell);
  }
}

void IdMatcher::offer(std::string_view id) {
  const auto note_each = [&](auto range) {
    for (; range.first != range.second; ++range.first) note(range.first->second, id);
  };
  note_each(by_lower_case_.equal_range(lower_case(id)));
  const auto value = by_value_.empty() ? std::nullopt : parse_number(id);
  if (!value) return;
  for (const auto& [digits, cells] : by_value_) {
    for (const double remains : remains_of(id, *value, digits)) note_each(cells.equal_range(remains));
  }
}

void IdMatcher::note(const std::string& cell, std::string_view id) {
  std::vector<std::string>& ids = lookalikes_.at(cell);
  if (cell != id && ids.size() < 10 && std::ranges::count(ids, id) == 0) ids.emplace_back(id);
}

}  // namespace saccade
