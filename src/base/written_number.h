#pragma once

#include <optional>
#include <string_view>

namespace saccade {

/// What a cell means under each decimal mark, where the other mark may group thousands.
struct WrittenNumber {
  explicit WrittenNumber(std::string_view cell);

  /// As "1.250" is.
  [[nodiscard]] bool is_ambiguous() const { return by_point && by_comma && by_point != by_comma; }
  [[nodiscard]] std::optional<double> either() const { return by_point ? by_point : by_comma; }

  std::optional<double> by_point;
  std::optional<double> by_comma;
};

}  // namespace saccade
