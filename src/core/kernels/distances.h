#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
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
  static constexpr std::size_t kBlock = 64;
  /// One dimension of one block. No load from it straddles two cache lines.
  struct alignas(64) Column {
    std::array<float, kBlock> values;
  };

  PointSet() = default;
  explicit PointSet(const Rows& points);

  [[nodiscard]] std::size_t size() const { return size_; }

  /// Fills `nearest` with the closest points to `query`, closest first; of equals, the lower index wins.
  /// Requires finite values and 0 < nearest.size() <= size().
  /// `bound` speeds it up and changes nothing, if enough points have a squared distance under it.
  void find_nearest(std::span<const float> query, std::span<Neighbour> nearest,
                    float bound = std::numeric_limits<float>::infinity()) const;

 private:
  std::size_t size_ = 0;
  std::size_t width_ = 0;
  std::vector<Column> columns_;
};

}  // namespace saccade
