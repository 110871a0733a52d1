#pragma once

#include <vector>

#include "study/training/pool_index.h"

namespace saccade {

/// Finds the graded cases that are nearest to another, as the learner sees them. None is in the reserve.
class LookAlikes {
 public:
  explicit LookAlikes(Store& store);

  /// Their numbers, the nearest first. No two are of one moment of a video, nor is any of the case's own.
  [[nodiscard]] std::vector<std::int64_t> of(const StoredCase& one, std::size_t count) const;

 private:
  Task task_;
  Preparation preparation_;
  LoadedPool graded_;
};

}  // namespace saccade
