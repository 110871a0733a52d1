#pragma once

#include "learn/model/task.h"

namespace saccade {

class Database;

struct Settings {
  Method method;
  std::string detectors;  ///< Empty until they are set, or the first exam decides.
  std::string refer_at = "any";
  double audit_share = 0.2;  ///< Of the groups that arrive ungraded.
  double double_share = 0;   ///< Of the cases that were asked for: a second grader grades them too.

  bool operator==(const Settings&) const = default;
};

struct SettingsTable {
  Database& db;

  /// The current ones, or those with this number.
  [[nodiscard]] Settings get(std::optional<std::int64_t> number = {}) const;
  void put(const Settings& settings) const;
  /// The number of the current ones; 0 if none were ever put.
  [[nodiscard]] std::int64_t latest() const;
  /// Whether the seed and the audit's share have always been what they are.
  [[nodiscard]] bool kept_their_lots() const;
};

}  // namespace saccade
