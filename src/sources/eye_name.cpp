#include "sources/eye_name.h"
#include "base/text.h"
#include "cases/grade_sheet.h"
#include "cases/parts.h"

#include <algorithm>
#include <map>
#include <regex>

namespace saccade {

static std::optional<Eye> parse_eye(std::string_view word) {
  const std::optional<std::string> eye = eye_named(word);
  return eye ? std::optional(eye == "left" ? Eye::left : Eye::right) : std::nullopt;
}

/// The name without the one word in it that is an eye. Unless `any_spelling`, that is one which means nothing
/// else.
static EyeName split_eye_word(const std::string& name, bool any_spelling) {
  constexpr std::string_view kBetween = " _.-";
  EyeName found{name, Eye::unknown};
  for (std::size_t start = 0, end = 0; start < name.size(); start = end + 1) {
    end = std::min(name.find_first_of(kBetween, start), name.size());
    const std::string word = lower_case(name.substr(start, end - start));
    const std::optional<Eye> eye = parse_eye(word);
    if (!eye || !(any_spelling || word.size() > 2 || word.starts_with('o'))) continue;
    if (found.eye != Eye::unknown) return {name, Eye::unknown};
    found = {std::string(name).erase(start == 0 ? 0 : start - 1, end - start + 1), *eye};
  }
  return found;
}

std::vector<EyeName> eye_names(std::span<const std::filesystem::path> files) {
  std::vector<EyeName> names;
  std::map<std::filesystem::path, std::vector<std::pair<std::size_t, EyeName>>> doubtful;
  for (const std::filesystem::path& file : files) {
    const std::string name = without_extension(file.filename());
    if (names.emplace_back(split_eye_suffix(name)).eye != Eye::unknown) continue;
    if (const EyeName perhaps = split_eye_word(name, true); perhaps.eye != Eye::unknown)
      doubtful[file.parent_path() / perhaps.stem].emplace_back(names.size() - 1, perhaps);
  }
  for (const auto& [stem, namesakes] : doubtful) {
    const Eye first = namesakes[0].second.eye;
    if (std::ranges::all_of(namesakes, [&](const auto& one) { return one.second.eye == first; })) continue;
    for (const auto& [place, name] : namesakes) names[place] = name;
  }
  return names;
}

EyeName split_eye_suffix(const std::string& name) {
  if (const auto eye = parse_eye(name)) return {"", *eye};
  // A shot number has two digits at most: in "clinic_R_0412" the number is more likely the patient.
  static const std::regex pattern(
      R"((?:(.*[^ _.-])[ _.-]+|(.*\d))(left|right|l|r|os|od|le|re)(?:[ _-]?eye)?(?:[ _.-]?\d{1,2}| ?\(\d{1,2}\))?)",
      std::regex::icase);
  constexpr std::size_t kLongestName = 255;  // std::regex recurses on each character
  std::smatch parts;
  if (name.size() > kLongestName || !std::regex_match(name, parts, pattern))
    return split_eye_word(name, false);
  return {parts[parts[1].matched ? 1 : 2], parse_eye(parts[3].str()).value_or(Eye::unknown)};
}

}  // namespace saccade
