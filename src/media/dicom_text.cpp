#include "media/dicom_text.h"

#include <algorithm>
#include <array>

#include "base/encoding.h"
#include "base/text.h"

namespace saccade {
namespace {

struct CharacterSet {
  std::string_view term;    ///< The last word of its defined term.
  std::string_view escape;  ///< What follows ESC to switch to it within a value.
  const char* encoding;
};

constexpr char kEscape = '\x1B';
constexpr auto kCharacterSets = std::to_array<CharacterSet>({
    {"192", "%G", "UTF-8"},
    {"6", "(B", "UTF-8"},
    {"14", "(J", "SHIFT_JIS"},
    {"100", "-A", "ISO-8859-1"},
    {"101", "-B", "ISO-8859-2"},
    {"109", "-C", "ISO-8859-3"},
    {"110", "-D", "ISO-8859-4"},
    {"144", "-L", "ISO-8859-5"},
    {"127", "-G", "ISO-8859-6"},
    {"126", "-F", "ISO-8859-7"},
    {"138", "-H", "ISO-8859-8"},
    {"148", "-M", "ISO-8859-9"},
    {"203", "-b", "ISO-8859-15"},
    {"166", "-T", "TIS-620"},
    {"13", ")I", "SHIFT_JIS"},
    {"87", "$B", "ISO-2022-JP"},
    {"159", "$(D", "ISO-2022-JP-2"},
    {"149", "$)C", "EUC-KR"},
    {"58", "$)A", "GB2312"},
    {"GB18030", "", "GB18030"},
    {"GBK", "", "GBK"},
});

/// `run` has no escape sequence but at its start.
std::string decode_run(std::string_view run, const char* encoding) {
  for (const CharacterSet& set : kCharacterSets) {
    if (!run.starts_with(kEscape) || set.escape.empty() || !run.substr(1).starts_with(set.escape)) continue;
    if (set.term != "6") encoding = set.encoding;  // going back to ASCII leaves the upper half as it was
    if (!std::string_view(encoding).starts_with("ISO-2022")) run.remove_prefix(1 + set.escape.size());
    break;
  }
  if (auto text = to_utf8(run, encoding)) return *text;
  return is_utf8(run) ? std::string(run) : to_utf8(run, "ISO-8859-1").value_or(std::string(run));
}

}  // namespace

std::string dicom_text(std::string_view bytes, std::string_view character_set) {
  if (std::ranges::all_of(bytes, [](unsigned char c) { return c < 0x80 && c != kEscape; }))
    return std::string(bytes);
  const std::string_view first = trimmed(character_set.substr(0, character_set.find('\\')));
  const auto* set =
      std::ranges::find(kCharacterSets, first.substr(first.find_last_of(" _") + 1), &CharacterSet::term);
  std::string text;
  while (!bytes.empty()) {
    const std::string_view run = bytes.substr(0, bytes.find(kEscape, 1));
    text += decode_run(run, set == kCharacterSets.end() ? "UTF-8" : set->encoding);
    bytes.remove_prefix(run.size());
  }
  return text;
}

}  // namespace saccade
