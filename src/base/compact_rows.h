#pragma once

#include <memory>

#include "base/sparse_rows.h"

namespace saccade {

/// Rows that are only read, held whole or as sparse rows. Copies share them.
class CompactRows {
 public:
  CompactRows() : CompactRows(Rows()) {}
  CompactRows(Rows rows);        // NOLINT(google-explicit-constructor): they are the same rows
  CompactRows(SparseRows rows);  // NOLINT(google-explicit-constructor)

  [[nodiscard]] std::size_t width() const;
  [[nodiscard]] std::size_t size() const;
  /// Null unless they are held so.
  [[nodiscard]] const SparseRows* sparse() const;
  /// Sparse rows are written out at the first call, so row() serves better where it will do.
  [[nodiscard]] const Rows& whole() const;
  /// It may lie in `room`, and then lasts until that is used again.
  [[nodiscard]] std::span<const float> row(std::size_t place, std::vector<float>& room) const;
  [[nodiscard]] CompactRows at(std::span<const std::uint32_t> places) const;
  [[nodiscard]] float squared_distance_between(std::size_t one, std::size_t other) const;

 private:
  struct Held;
  std::shared_ptr<Held> held_;
};

}  // namespace saccade
