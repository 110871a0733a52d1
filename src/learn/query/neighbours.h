#pragma once

#include <map>

#include "learn/model/pool.h"

namespace saccade {

/// The frames that were asked about, in each video's order. A grade for one all but gives its neighbours'.
class AskedFrames {
 public:
  /// `pool` holds frames, and must outlive this.
  explicit AskedFrames(const Pool& pool);

  void insert(std::uint32_t place) { asked_.emplace(pool_.frames[place], place); }

  /// Whether the nearest asked frame before or after it is within a few frames, or looks all but the same, as
  /// when the camera rests.
  [[nodiscard]] bool shadow(std::uint32_t place) const;

 private:
  const Pool& pool_;
  float alike_;  ///< A squared distance.
  std::map<FramePlace, std::uint32_t> asked_;
};

}  // namespace saccade
