#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace saccade {

using Json = nlohmann::ordered_json;

/// File names need not be UTF-8, which JSON must be.
[[nodiscard]] inline std::string json_text(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace saccade
