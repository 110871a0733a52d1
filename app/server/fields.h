#pragma once

#include <optional>
#include <vector>

#include "app/server/message.h"
#include "base/json.h"

namespace saccade {

/// What a request says: a JSON object in its body, else its query. Every method throws Refusal for a field
/// that is missing, of another type or out of bounds.
class Fields {
 public:
  explicit Fields(const Request& request);

  [[nodiscard]] bool has(const char* name) const {
    return fields_.contains(name) && !fields_[name].is_null();
  }
  /// Empty if it is absent.
  [[nodiscard]] std::string text(const char* name, std::size_t most_bytes = 100) const;
  /// One that is not empty, and has no control characters.
  [[nodiscard]] std::string name(const char* name) const;
  [[nodiscard]] double number(const char* name, double least, double most) const;
  [[nodiscard]] std::int64_t whole(const char* name, double least = 0, double most = kMostWhole) const;
  /// From one to a hundred different case numbers.
  [[nodiscard]] std::vector<std::int64_t> cases() const;

 private:
  static constexpr double kMostWhole = 1e15;

  Json fields_;
};

[[nodiscard]] inline Response json_response(const Json& value) {
  return {json_text(value), "application/json"};
}

}  // namespace saccade
