#pragma once

#include <optional>

#include "base/features.h"
#include "base/rows.h"

namespace saccade {

/// Rows that mostly equal one usual row, held as the entries in which each differs from it. The usual row
/// need not be zero, so scaling the columns of a sparse table leaves it sparse.
class SparseRows {
 public:
  explicit SparseRows(std::vector<float> usual) : usual_(std::move(usual)) {}
  /// The rows at these places, unless they are narrow or more than an eighth of their values are unusual.
  static std::optional<SparseRows> of(const Rows& rows, std::span<const std::uint32_t> places);

  [[nodiscard]] std::size_t width() const { return usual_.size(); }
  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] std::span<const float> usual() const { return usual_; }
  [[nodiscard]] std::span<const SparseEntry> operator[](std::size_t row) const {
    return std::span(entries_).subspan(starts_[row], starts_[row + 1] - starts_[row]);
  }

  /// Requires rising columns under width().
  void append(std::span<const SparseEntry> row);
  void copy_row(std::size_t row, std::span<float> into) const;
  [[nodiscard]] SparseRows at(std::span<const std::uint32_t> places) const;
  /// For each column, its values that are held as entries.
  [[nodiscard]] std::vector<std::vector<float>> by_column() const;

  /// Replaces each value, the usual ones too, by change(column, value).
  template <typename Change>
  void transform(Change change) {
    for (std::size_t column = 0; column < width(); ++column) usual_[column] = change(column, usual_[column]);
    for (auto& [column, value] : entries_) value = change(column, value);
  }

  /// The squared distance from `query` to each row. `distances` may be longer than size().
  void measure(std::span<const float> query, std::span<float> distances) const;

 private:
  std::vector<float> usual_;
  std::vector<std::size_t> starts_{0};
  std::vector<SparseEntry> entries_;
};

}  // namespace saccade
