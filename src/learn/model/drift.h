#pragma once

#include <optional>

#include "base/rows.h"
#include "learn/measure/interval.h"

namespace saccade {

/// Feature rows, each with a hash of its group's name.
struct GroupedRows {
  Rows rows;
  std::vector<std::uint64_t> groups;
};

/// How well new cases can be told from earlier ones.
struct Drift {
  /// With fewer groups than this on either side, a difference may be one between patients.
  static constexpr std::size_t kLeastGroups = 20;

  Interval separation;               ///< An AUC: a half if they are alike.
  std::vector<std::size_t> columns;  ///< Up to three that differ most.

  /// Another mix of patients stays under this; another camera does not.
  [[nodiscard]] bool marked() const { return separation.estimate >= 0.75 && separation.low >= 0.65; }
};

/// A classifier two-sample test: naive Bayes on each column's deciles, cross-validated by group. It sees
/// a change of centre, of spread or of missing values, in time linear in the values. Nothing if groups are
/// too few.
[[nodiscard]] std::optional<Drift> drift_between(const GroupedRows& earlier, const GroupedRows& recent);

}  // namespace saccade
