#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include "base/notice.h"

namespace saccade {

using Json = nlohmann::ordered_json;

inline void to_json(Json& fields, const Notice& notice) {
  fields = {{"kind", notice.kind}, {"text", notice.text}};
}

[[nodiscard]] inline std::string cbor_of(const nlohmann::json& value) {
  std::string bytes;
  nlohmann::json::to_cbor(value, bytes);
  return bytes;
}

/// File names need not be UTF-8, which JSON must be.
[[nodiscard]] inline std::string json_text(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace saccade
