#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <variant>
#include <vector>

namespace saccade {

/// One value of a row that is not held whole.
struct SparseEntry {
  std::uint32_t column;
  float value;
};

/// The features of one case. A row of mostly zeros holds only its other values.
class Features {
 public:
  Features() = default;
  Features(std::vector<float> values);  // NOLINT(google-explicit-constructor): it is the same row
  Features(std::initializer_list<float> values) : Features(std::vector(values)) {}
  /// Zero but for `entries`, whose columns must be under `width`. Of two in one column, the later counts.
  Features(std::size_t width, std::vector<SparseEntry> entries);

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] bool is_sparse() const { return std::holds_alternative<Sparse>(form_); }
  [[nodiscard]] float operator[](std::size_t column) const;

  [[nodiscard]] std::vector<float> values() const;
  /// Requires row.size() == size().
  void copy_to(std::span<float> row) const;
  /// Those that are not zero, by column. Minus zero is among them, so that no bit is lost.
  [[nodiscard]] std::vector<SparseEntry> entries() const;
  /// The first column whose value is missing, or else size().
  [[nodiscard]] std::size_t first_missing() const;

  /// A missing value equals a missing value.
  bool operator==(const Features& other) const;

 private:
  struct Sparse {
    std::size_t width;
    std::vector<SparseEntry> entries;
  };

  std::variant<std::vector<float>, Sparse> form_;
};

}  // namespace saccade
