#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace saccade {

/// What a learner keeps: named arrays of numbers, and named texts of any bytes. Stored as CBOR, each array as
/// a string of little-endian float32.
class Weights {
 public:
  /// Throws Error if `bytes` is no weights file of this version.
  static Weights parse(std::string_view bytes);
  [[nodiscard]] std::string serialise() const;

  void put(const std::string& name, std::span<const float> values);
  void put(const std::string& name, float value) { put(name, {&value, 1}); }

  void put_text(const std::string& name, std::string_view text) { texts_[name] = text; }

  /// The arrays whose names start with `prefix`, without it; and the way back.
  [[nodiscard]] Weights part(const std::string& prefix) const;
  void put_part(const std::string& prefix, const Weights& part);

  [[nodiscard]] bool has(const std::string& name) const { return arrays_.contains(name); }
  /// These throw Error if there is no such entry.
  [[nodiscard]] const std::vector<float>& array(const std::string& name) const;
  [[nodiscard]] float number(const std::string& name) const;
  [[nodiscard]] std::size_t count(const std::string& name) const;
  [[nodiscard]] const std::string& text(const std::string& name) const;

 private:
  std::map<std::string, std::vector<float>> arrays_;
  std::map<std::string, std::string> texts_;
};

}  // namespace saccade
