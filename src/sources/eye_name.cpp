#include "sources/eye_name.h"
#include "cases/parts.h"

#include <regex>

namespace saccade {

static std::optional<Eye> parse_eye(std::string_view word) {
  const std::optional<std::string> eye = eye_named(word);
  return eye ? std::optional(eye == "left" ? Eye::left : Eye::right) : std::nullopt;
}

EyeName split_eye_suffix(const std::string& name) {
  if (const auto eye = parse_eye(name)) return {"", *eye};
  // A shot number has two digits at most: in "clinic_R_0412" the number is more likely the patient.
  static const std::regex pattern(
      R"((?:(.*[^ _.-])[ _.-]+|(.*\d))(left|right|l|r|os|od|le|re)(?:[ _-]?eye)?(?:[ _.-]?\d{1,2}| ?\(\d{1,2}\))?)",
      std::regex::icase);
  constexpr std::size_t kLongestName = 255;  // std::regex recurses on each character
  std::smatch parts;
  if (name.size() > kLongestName || !std::regex_match(name, parts, pattern)) return {name, Eye::unknown};
  return {parts[parts[1].matched ? 1 : 2], parse_eye(parts[3].str()).value_or(Eye::unknown)};
}

}  // namespace saccade
