#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <span>
#include <vector>

#include "base/rows.h"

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
  /// Those at these places, in that order.
  PointSet(const Rows& points, std::span<const std::uint32_t> places);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t blocks() const { return (size_ + kBlock - 1) / kBlock; }
  /// The last block is padded with infinity.
  [[nodiscard]] std::span<const Column> block(std::size_t number) const {
    return std::span(columns_).subspan(number * width_, width_);
  }

  void append(std::span<const float> point);

  /// The squared distance to each point, exactly as find_nearest measures it. `distances` is padded with
  /// infinity to whole blocks.
  void measure(std::span<const float> query, std::vector<float>& distances) const;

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
