#pragma once

#include "base/compact_rows.h"
#include "learn/kernels/distances.h"

namespace saccade {

/// Measures from any point to a fixed set of rows, whether those are whole or sparse.
class Ruler {
 public:
  explicit Ruler(const CompactRows& rows) : sparse_(rows.sparse() != nullptr ? rows : CompactRows()) {
    if (rows.sparse() == nullptr) points_ = PointSet(rows.whole());
  }

  /// The squared distances, padded with infinity to whole blocks.
  void measure(std::span<const float> query, std::vector<float>& distances) const {
    if (sparse_.sparse() == nullptr) return points_.measure(query, distances);
    const std::size_t blocks = (sparse_.size() + PointSet::kBlock - 1) / PointSet::kBlock;
    distances.assign(blocks * PointSet::kBlock, std::numeric_limits<float>::infinity());
    sparse_.sparse()->measure(query, distances);
  }

 private:
  CompactRows sparse_;
  PointSet points_;
};

}  // namespace saccade
