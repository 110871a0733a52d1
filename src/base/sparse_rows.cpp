#include "base/sparse_rows.h"

#include <algorithm>

namespace saccade {
namespace {

constexpr std::size_t kLeastSparseWidth = 64;
constexpr std::size_t kValuesForAnEntry = 8;

/// In each column, the value that most of the rows have, if there is one (Boyer and Moore's vote).
std::vector<float> majority_of(const Rows& rows, std::span<const std::uint32_t> places) {
  std::vector<float> leaders(rows.width());
  std::vector<int> leads(rows.width());
  for (const std::uint32_t place : places) {
    const std::span<const float> row = rows[place];
    for (std::size_t j = 0; j < row.size(); ++j) {
      leaders[j] = leads[j] == 0 ? row[j] : leaders[j];
      leads[j] += leaders[j] == row[j] ? 1 : -1;
    }
  }
  return leaders;
}

double square(double value) { return value * value; }

}  // namespace

std::optional<SparseRows> SparseRows::of(const Rows& rows, std::span<const std::uint32_t> places) {
  constexpr std::size_t kVoters = 15;
  if (rows.width() < kLeastSparseWidth || places.size() < 3) return std::nullopt;
  SparseRows sparse(majority_of(rows, places.first(std::min(kVoters, places.size()))));
  for (const std::uint32_t place : places) {
    const std::span<const float> row = rows[place];
    for (std::uint32_t j = 0; j < row.size(); ++j) {
      if (row[j] != sparse.usual_[j]) sparse.entries_.push_back({j, row[j]});
    }
    sparse.starts_.push_back(sparse.entries_.size());
    // Dense rows are given up on early.
    if (kValuesForAnEntry * sparse.entries_.size() >
        std::min(places.size(), sparse.size() + kVoters) * row.size())
      return std::nullopt;
  }
  return sparse;
}

void SparseRows::append(std::span<const SparseEntry> row) {
  entries_.insert(entries_.end(), row.begin(), row.end());
  starts_.push_back(entries_.size());
}

void SparseRows::copy_row(std::size_t row, std::span<float> into) const {
  std::ranges::copy(usual_, into.begin());
  for (const auto& [column, value] : (*this)[row]) into[column] = value;
}

SparseRows SparseRows::at(std::span<const std::uint32_t> places) const {
  SparseRows picked(usual_);
  for (const std::uint32_t place : places) picked.append((*this)[place]);
  return picked;
}

std::vector<std::vector<float>> SparseRows::by_column() const {
  std::vector<std::vector<float>> columns(width());
  for (const auto& [column, value] : entries_) columns[column].push_back(value);
  return columns;
}

void SparseRows::measure(std::span<const float> query, std::span<float> distances) const {
  if (query.size() != width() || distances.size() < size())
    throw std::invalid_argument("query does not fit the rows");
  double to_usual = 0;
  for (std::size_t j = 0; j < width(); ++j) {
    if (query[j] != usual_[j]) to_usual += square(query[j] - usual_[j]);
  }
  for (std::size_t i = 0; i < size(); ++i) {
    // In a row's own columns, the distance to it takes the place of that to the usual row.
    double replaced = 0;
    double own = 0;
    for (const auto& [column, value] : (*this)[i]) {
      replaced += square(query[column] - usual_[column]);
      own += square(query[column] - value);
    }
    distances[i] = static_cast<float>(std::max(0.0, to_usual - replaced) + own);
  }
}

}  // namespace saccade
