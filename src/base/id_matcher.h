#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace saccade {

/// Whether it is a long number as a spreadsheet shortens it.
[[nodiscard]] bool is_rounded_id(const std::string& cell);
[[nodiscard]] std::string rounded_id_fault(const std::string& cell);

/// Finds the ids that the cells of a spreadsheet may stand for. It makes 7 of "007" and 1.23457E+16 of
/// "12345678901234567", and people change the case of letters.
class IdMatcher {
 public:
  explicit IdMatcher(std::span<const std::string> cells);

  /// Call this for every id that exists.
  void offer(std::string_view id);

  /// Up to ten ids that this cell may stand for, apart from the one that it spells exactly.
  [[nodiscard]] const std::vector<std::string>& lookalikes(const std::string& cell) const {
    return lookalikes_.at(cell);
  }

 private:
  void note(const std::string& cell, std::string_view id);

  std::unordered_map<std::string, std::vector<std::string>> lookalikes_;
  std::unordered_multimap<std::string, std::string> by_lower_case_;
  /// For each count of significant digits, the cells that are numbers of that precision, by value.
  std::map<int, std::unordered_multimap<double, std::string>> by_value_;
};

}  // namespace saccade
