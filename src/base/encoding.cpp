#include "base/encoding.h"

#include <iconv.h>

#include <algorithm>
#include <cstdint>

namespace saccade {

std::optional<std::string> to_utf8(std::string_view bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
  std::string source(bytes);
  std::string text(4 * bytes.size(), '\0');
  char* from = source.data();
  char* to = text.data();
  std::size_t unread = source.size();
  std::size_t room = text.size();
  const bool whole = iconv(converter, &from, &unread, &to, &room) == 0;
  iconv_close(converter);
  text.resize(text.size() - room);
  return whole ? std::optional(std::move(text)) : std::nullopt;
}

bool is_utf8(std::string_view bytes) {
  unsigned char bits = 0;
  for (const char byte : bytes) bits |= static_cast<unsigned char>(byte);
  return bits < 0x80 || to_utf8(bytes, "UTF-8");
}

std::optional<std::string> from_western(std::string_view bytes) {
  // € „ … Œ ‘ ’ “ ” • – — ™ œ, the no-break space, and § ª « ® ° ± ² ´ µ · º » ½. The other bytes below the
  // letters are far more often letters of another code page.
  constexpr std::string_view kSigns =
      "\x80\x84\x85\x8C\x91\x92\x93\x94\x95\x96\x97\x99\x9C\xA0\xA7\xAA\xAB\xAE\xB0\xB1\xB2\xB4\xB5\xB7\xBA"
      "\xBB\xBD";
  int accented = 0;  // in a row: whole words of them are Cyrillic, Greek or the like
  for (const char byte : bytes) {
    const auto code = static_cast<unsigned char>(byte);
    accented = code >= 0xC0 ? accented + 1 : 0;
    if (accented > 2 || (code >= 0x80 && code < 0xC0 && kSigns.find(byte) == std::string_view::npos))
      return std::nullopt;
  }
  return to_utf8(bytes, "WINDOWS-1252");
}

}  // namespace saccade
