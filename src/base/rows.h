#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

namespace saccade {

[[nodiscard]] inline float dot(std::span<const float> one, std::span<const float> other) {
  return std::transform_reduce(one.begin(), one.end(), other.begin(), 0.F);
}

/// For one pair. It sums in another order than PointSet, so the last bits may differ.
[[nodiscard]] inline float squared_distance(std::span<const float> one, std::span<const float> other) {
  return std::transform_reduce(one.begin(), one.end(), other.begin(), 0.F, std::plus(),
                               [](float a, float b) { return (a - b) * (a - b); });
}

/// first, first + 1, ..., last - 1.
[[nodiscard]] inline std::vector<std::uint32_t> places_from(std::size_t first, std::size_t last) {
  std::vector<std::uint32_t> places(last - first);
  std::iota(places.begin(), places.end(), first);
  return places;
}

/// The values as little-endian float32, and back.
[[nodiscard]] inline std::string_view bytes_of(std::span<const float> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}
[[nodiscard]] inline std::vector<float> floats_of(std::string_view bytes) {
  std::vector<float> values(bytes.size() / sizeof(float));
  bytes.copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof(float));
  return values;
}

/// Feature rows of equal width, stored one after another.
class Rows {
 public:
  Rows() = default;
  explicit Rows(std::size_t width, std::size_t count = 0) : width_(width), values_(width * count) {}
  Rows(std::size_t width, std::vector<float> values) : width_(width), values_(std::move(values)) {}

  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] std::size_t size() const { return width_ == 0 ? 0 : values_.size() / width_; }
  [[nodiscard]] std::span<const float> values() const { return values_; }
  std::span<float> operator[](std::size_t row) { return {values_.data() + row * width_, width_}; }
  std::span<const float> operator[](std::size_t row) const { return {values_.data() + row * width_, width_}; }

  /// The rows at these places, in that order.
  [[nodiscard]] Rows at(std::span<const std::uint32_t> places) const {
    Rows picked(width_);
    picked.reserve(places.size());
    for (const std::uint32_t place : places) picked.append((*this)[place]);
    return picked;
  }

  void reserve(std::size_t rows) { values_.reserve(rows * width_); }

  /// Appends one or more whole rows.
  void append(std::span<const float> values) {
    if (width_ == 0 || values.size() % width_ != 0) throw std::invalid_argument("row of the wrong width");
    values_.insert(values_.end(), values.begin(), values.end());
  }

 private:
  std::size_t width_ = 0;
  std::vector<float> values_;
};

}  // namespace saccade
