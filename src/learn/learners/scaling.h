#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/compact_rows.h"
#include "base/rows.h"
#include "learn/learners/weights.h"

namespace saccade {

/// x -> (x - centre) * gain, column by column.
struct Scaling {
  std::vector<float> centre;
  std::vector<float> gain;

  /// Zero mean and unit variance. A constant column becomes zero. NaN is passed over.
  static Scaling standardising(const Rows& rows);
  /// Zero median, and the quartiles as far apart as a unit normal's; where they coincide, unit variance.
  static Scaling robust(const Rows& rows);
  /// The same two, in time that follows the entries.
  static Scaling standardising(const SparseRows& rows);
  static Scaling robust(const SparseRows& rows);
  static Scaling none(std::size_t width) {
    return {std::vector<float>(width, 0), std::vector<float>(width, 1)};
  }
  static Scaling load(const Weights& weights, const std::string& name);
  void save(Weights& weights, const std::string& name) const;

  [[nodiscard]] float of(std::size_t column, float value) const {
    return (value - centre[column]) * gain[column];
  }
  void apply(std::span<const float> row, std::span<float> scaled) const;
  [[nodiscard]] Rows apply(const Rows& rows) const;
};

}  // namespace saccade
