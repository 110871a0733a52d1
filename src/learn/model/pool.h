#pragma once

#include "base/hash.h"
#include "cases/frame.h"
#include "learn/model/task.h"

namespace saccade {

struct FramePlace {
  std::uint64_t video;  ///< A hash of its name.
  std::uint32_t frame;

  static FramePlace of(const Frame& frame) { return {hash_of(frame.video), frame.number}; }
  bool operator<(const FramePlace& other) const {
    return std::pair(video, frame) < std::pair(other.video, other.frame);
  }
};

/// The cases that a site learns from, graded or not. None of the audit's reserve is among them.
struct Pool {
  Prepared cases;
  std::vector<std::uint64_t> keys;  ///< Seeded and random: they order random queries, and break ties.
  std::vector<bool> gradable;       ///< The others are referred whatever their score.
  double ungraded_weight = 1;       ///< Of a vast pool there is only a sample; each stands for this many.

  std::vector<std::uint64_t> groups;  ///< Set for the graded cases at least.
  std::vector<FramePlace> frames;     ///< Empty unless the cases are frames.

  [[nodiscard]] std::size_t size() const { return keys.size(); }
  /// The median, between random cases.
  [[nodiscard]] float usual_squared_distance() const;
};

/// A graded case. Lists of them run from the oldest grade to the newest.
struct Example {
  std::uint32_t place;  ///< In the pool.
  bool suspect;
  float weight = 1;  ///< How many graded cases it stands for.
  /// The same of frames that were marked along with it. They count as cases, but would add nothing to a fit.
  float alike = 1;
};

struct ClassCounts {
  std::size_t normal = 0;
  std::size_t suspect = 0;

  explicit ClassCounts(std::span<const Example> examples);
  [[nodiscard]] std::size_t rarer() const { return std::min(normal, suspect); }
};

/// At most `most` examples that stand for all: the newest, so that a correction always counts, and an even
/// spread of the others that spares the rarer class.
[[nodiscard]] std::vector<Example> thinned(std::span<const Example> examples, std::size_t most);

/// The places in the pool that are no example.
[[nodiscard]] std::vector<std::uint32_t> ungraded_places(const Pool& pool, std::span<const Example> examples);

}  // namespace saccade
