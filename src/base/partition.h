#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <vector>

namespace saccade {

/// Disjoint sets of 0..count-1, each known by its lowest member: photographs of an exam, cases of a group.
class Partition {
 public:
  explicit Partition(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

  std::size_t first_of(std::size_t member) {
    for (; parents_[member] != member; member = parents_[member])
      parents_[member] = parents_[parents_[member]];
    return member;
  }

  void join(std::size_t one, std::size_t other) {
    const std::size_t a = first_of(one);
    const std::size_t b = first_of(other);
    parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<std::size_t> parents_;
};

}  // namespace saccade
