#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace saccade {

/// `bytes` as UTF-8. Nothing unless they are valid in `encoding`, which is one of iconv's names.
[[nodiscard]] std::optional<std::string> to_utf8(std::string_view bytes, const char* encoding);

[[nodiscard]] bool is_utf8(std::string_view bytes);

/// Windows-1252 as UTF-8. Nearly any bytes are valid in it, so this gives nothing unless they also read as a
/// Western European language.
[[nodiscard]] std::optional<std::string> from_western(std::string_view bytes);

}  // namespace saccade
