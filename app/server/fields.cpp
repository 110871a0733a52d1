#include "app/server/fields.h"

#include <cmath>
#include <set>

#include "base/text.h"

namespace saccade {
namespace {

Refusal bad(std::string_view name) { return {400, fmt::format(R"(The request has no valid "{}".)", name)}; }

double number_in(const Json& value, const char* name, double least, double most, bool whole) {
  const double number = value.is_number()   ? value.get<double>()
                        : value.is_string() ? parse_number(value.get_ref<const std::string&>()).value_or(NAN)
                                            : NAN;
  if (!(number >= least && number <= most) || (whole && number != std::floor(number))) throw bad(name);
  return number;
}

/// The fields are flat but for one list, and copying a deep value would recurse.
bool is_shallow(int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
  if (depth > 2) throw bad("JSON object");
  return true;
}

}  // namespace

Fields::Fields(const Request& request)
    : fields_(request.method == "POST" && !request.is_form() ? Json::parse(request.body, is_shallow, false)
                                                             : Json(request.query)) {
  if (!fields_.is_object()) throw bad("JSON object");
  fields_.erase("account");
  if (!request.account.empty()) fields_["grader"] = fields_["account"] = request.account;
}

std::string Fields::text(const char* name, std::size_t most_bytes) const {
  if (!has(name)) return "";
  if (!fields_[name].is_string()) throw bad(name);
  const std::string_view text = trimmed(fields_[name].get_ref<const std::string&>());
  if (text.size() > most_bytes || text.find('\0') != std::string_view::npos) throw bad(name);
  return std::string(text);
}

std::string Fields::name(const char* name) const {
  std::string found = text(name, 200);
  if (found.empty() || std::ranges::any_of(found, [](unsigned char c) { return c < ' '; })) throw bad(name);
  return found;
}

double Fields::number(const char* name, double least, double most) const {
  return number_in(fields_.value(name, Json()), name, least, most, false);
}

std::int64_t Fields::whole(const char* name, double least, double most) const {
  return static_cast<std::int64_t>(number_in(fields_.value(name, Json()), name, least, most, true));
}

std::vector<std::int64_t> Fields::cases() const {
  const Json list = fields_.value("cases", Json());
  if (!list.is_array() || list.empty() || list.size() > 100) throw bad("cases");
  std::set<std::int64_t> numbers;
  for (const Json& each : list)
    numbers.insert(static_cast<std::int64_t>(number_in(each, "cases", 0, kMostWhole, true)));
  return {numbers.begin(), numbers.end()};
}

}  // namespace saccade
