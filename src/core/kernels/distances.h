#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/rows.h"

namespace saccade {

struct Neighbour {
  float squared_distance;
  std::uint32_t index;
};

/// Points laid out for SIMD search: blocks of points, and within a block one dimension after another.
class PointSet {
 public:
  PointSet() = default;
  explicit PointSet(const Rows& points);

  [[nodiscard]] std::size_t size() const { return size_; }

  /// Fills `nearest` with the closest points to `query`, closest first; of equals, the lower index wins.
  /// Requires finite values and 0 < nearest.size() <= size().
  void find_nearest(std::span<const float> query, std::span<Neighbour> nearest) const;

 private:
  std::size_t size_ = 0;
  std::size_t width_ = 0;
  std::vector<float> blocks_;
};

}  // namespace saccade
