#include "base/times.h"

#include <fmt/chrono.h>
#include <algorithm>
#include <cstring>
#include <ctime>
#include <string>
#include <tuple>

#include "base/text.h"

namespace saccade {
namespace {

/// Takes the first of these formats that fits off `rest`.
bool take(const char*& rest, std::initializer_list<const char*> formats, std::tm& parts) {
  for (const char* format : formats) {
    std::tm found = parts;
    const char* end = strptime(rest, format, &found);
    if (end == nullptr || found.tm_year < 0) continue;  // %Y takes the day of "1/2/2026" too
    std::tie(rest, parts) = std::pair(end, found);
    return true;
  }
  return false;
}

}  // namespace

std::optional<Instant> parse_instant(std::string_view text, DateOrder order) {
  const std::string whole(trimmed(text));
  const char* rest = whole.c_str();
  std::tm parts{};
  const bool dated =
      take(rest, {"%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d %b %Y", "%d-%b-%Y", "%b %d, %Y"}, parts) ||
      (order == DateOrder::day_first ? take(rest, {"%d/%m/%Y", "%d/%m/%y", "%d-%m-%Y"}, parts)
                                     : take(rest, {"%m/%d/%Y", "%m/%d/%y", "%m-%d-%Y"}, parts));
  if (!dated) return std::nullopt;
  if (*rest == 'T' || *rest == ',') ++rest;
  const double span = take(rest, {" %I:%M:%S %p", " %H:%M:%S"}, parts) ? 1
                      : take(rest, {" %I:%M %p", " %H:%M"}, parts)     ? 60
                                                                       : 86'400;
  if (*rest == '.') rest += std::strspn(rest, ".0123456789");
  const bool zoned = take(rest, {" %z", " UTC"}, parts);
  if (*rest != '\0') return std::nullopt;
  const auto offset = static_cast<double>(parts.tm_gmtoff);
  return Instant{static_cast<double>(timegm(&parts)) - offset, span, zoned};
}

std::optional<std::string> plain_date(std::string_view text, std::optional<DateOrder> order) {
  if (text.size() == 8 && text.find_first_not_of("0123456789") == std::string_view::npos)
    return plain_date(fmt::format("{}-{}-{}", text.substr(0, 4), text.substr(4, 2), text.substr(6)));
  if (!order) {
    const auto one = plain_date(text, DateOrder::day_first), other = plain_date(text, DateOrder::month_first);
    return !one || one == other ? other : !other ? one : std::nullopt;
  }
  const std::optional<Instant> instant = parse_instant(text, *order);
  if (!instant) return std::nullopt;
  return fmt::format("{:%F}", fmt::gmtime(static_cast<std::time_t>(instant->seconds)));
}

std::string local_date(std::time_t time) { return fmt::format("{:%F}", fmt::localtime(time)); }

bool certainly_earlier(std::string_view one, std::string_view other) {
  constexpr double kWidestZone = 14 * 3600;
  bool earlier = false;
  for (const DateOrder order : {DateOrder::day_first, DateOrder::month_first}) {
    const auto first = parse_instant(one, order), second = parse_instant(other, order);
    if (!first || !second) continue;
    earlier =
        first->seconds + first->span + (first->zoned == second->zoned ? 0 : kWidestZone) <= second->seconds;
    if (!earlier) return false;
  }
  return earlier;
}

std::optional<double> parse_duration(std::string_view text, bool decimal_comma) {
  const std::size_t colon = text.rfind(':');
  const std::optional<double> seconds = parse_number(text.substr(colon + 1), decimal_comma);
  if (!seconds || *seconds < 0 || std::ranges::count(text, ':') > 2) return std::nullopt;
  if (colon == std::string_view::npos) return seconds;
  const std::optional<double> minutes = parse_duration(text.substr(0, colon), false);
  return minutes && *seconds < 60 ? std::optional(60 * *minutes + *seconds) : std::nullopt;
}

}  // namespace saccade
