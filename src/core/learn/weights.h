#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace saccade {

/// What a learner keeps: named arrays of numbers. Stored as a CBOR map of little-endian float32 strings.
class Weights {
 public:
  /// Throws Error if `bytes` is no weights file of this version.
  static Weights parse(std::string_view bytes);
  [[nodiscard]] std::string serialise() const;

  void put(const std::string& name, std::span<const float> values);
  void put(const std::string& name, float value) { put(name, {&value, 1}); }

  [[nodiscard]] bool has(const std::string& name) const { return arrays_.contains(name); }
  /// Both throw Error if there is no such entry.
  [[nodiscard]] const std::vector<float>& array(const std::string& name) const;
  [[nodiscard]] float number(const std::string& name) const { return array(name).at(0); }

 private:
  std::map<std::string, std::vector<float>> arrays_;
};

}  // namespace saccade
