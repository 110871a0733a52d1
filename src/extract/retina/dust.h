#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/rows.h"
#include "learn/learners/weights.h"

namespace saccade {

/// Where the rows of an exam list its strongest marks of one kind.
struct MarkColumns {
  /// A column that can be no higher than the exam's `rank`-th best mark, counting from 1.
  struct Bounded {
    std::size_t column;
    std::size_t rank;
  };
  static constexpr std::size_t kWidth = 3;  ///< A mark's logit, x and y.

  std::size_t first = 0;
  std::size_t count = 0;  ///< Strongest first. Places are shares of the field's width, and -1 for no mark.
  std::vector<Bounded> bounded;
};

/// A place on a camera where marks of one kind recur.
struct Speck {
  static constexpr float kRadius = 0.006F;

  std::size_t kind;  ///< Which of the lists of marks.
  float x;
  float y;

  [[nodiscard]] bool covers(float at_x, float at_y) const {
    return (at_x - x) * (at_x - x) + (at_y - y) * (at_y - y) <= kRadius * kRadius;
  }
};

[[nodiscard]] bool lies_on(std::span<const Speck> specks, std::size_t kind, float x, float y);

/// Lesions fall anywhere, but dust and reflections stay where the camera has them. So they can be found with
/// no grades, and what they add to an exam's features can be taken off again.
class Dust {
 public:
  Dust() = default;
  /// Finds the places that far more patients have a mark on than their surroundings explain. The lists of
  /// marks must be the rows' last columns, in order. With no `patients`, each exam is another's.
  Dust(const Rows& pool, std::vector<MarkColumns> lists, std::span<const std::uint64_t> patients = {});
  static Dust load(const Weights& weights);
  void save(Weights& weights) const;

  [[nodiscard]] const std::vector<Speck>& specks() const { return specks_; }

  /// Lowers the bounded columns to what the marks off the specks allow. A list that runs out may hide more
  /// marks as strong as its last, so no column falls below what a clean photograph could have given.
  [[nodiscard]] Rows discount(Rows rows) const;

  /// The columns before the lists. A learner has no use for places.
  [[nodiscard]] Rows without_marks(Rows rows) const;

 private:
  std::vector<MarkColumns> lists_;
  std::vector<Speck> specks_;
};

}  // namespace saccade
