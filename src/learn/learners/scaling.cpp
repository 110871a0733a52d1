#include "learn/learners/scaling.h"

#include <tbb/parallel_for.h>
#include <algorithm>
#include <cmath>

namespace saccade {

constexpr double kMostGain = 1e20;  // times the largest feature, this is still a float

namespace {

/// Of one column, by Welford's update: the scatter is exactly zero for a constant one.
struct Moments {
  double count = 0;
  double mean = 0;
  double scatter = 0;

  void add(float value, double times = 1) {
    if (std::isnan(value) || times == 0) return;
    const double gap = value - mean;
    count += times;
    mean += count == times ? gap : times * gap / count;
    scatter += times * gap * (value - mean);
  }
};

Scaling standardising_by(std::span<const Moments> columns) {
  Scaling scaling;
  for (const auto& [count, mean, scatter] : columns) {
    scaling.centre.push_back(static_cast<float>(mean));
    scaling.gain.push_back(scatter > 0 ? static_cast<float>(std::min(kMostGain, std::sqrt(count / scatter)))
                                       : 0);
  }
  return scaling;
}

void scale_by_quartiles(std::vector<float> values, std::size_t column, Scaling& scaling) {
  constexpr double kNormalQuartileGap = 1.349;
  std::erase_if(values, [](float value) { return std::isnan(value); });
  if (values.empty()) return;
  const auto place_of = [&](std::ptrdiff_t quartile) {
    return values.begin() + (std::ssize(values) - 1) * quartile / 4;
  };
  std::nth_element(values.begin(), place_of(2), values.end());
  scaling.centre[column] = *place_of(2);
  std::nth_element(values.begin(), place_of(1), place_of(2));
  const float lower = *place_of(1);
  std::nth_element(place_of(2), place_of(3), values.end());
  if (const double gap = *place_of(3) - lower; gap > 0)
    scaling.gain[column] = static_cast<float>(std::min(kMostGain, kNormalQuartileGap / gap));
}

}  // namespace

Scaling Scaling::standardising(const Rows& rows) {
  std::vector<Moments> columns(rows.width());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t j = 0; j < columns.size(); ++j) columns[j].add(rows[i][j]);
  }
  return standardising_by(columns);
}

Scaling Scaling::standardising(const SparseRows& rows) {
  std::vector<Moments> columns(rows.width());
  for (std::size_t j = 0; const std::vector<float>& values : rows.by_column()) {
    columns[j].add(rows.usual()[j], static_cast<double>(rows.size() - values.size()));
    for (const float value : values) columns[j].add(value);
    ++j;
  }
  return standardising_by(columns);
}

Scaling Scaling::robust(const Rows& rows) {
  Scaling scaling = standardising(rows);
  tbb::parallel_for(std::size_t{0}, rows.width(), [&](std::size_t j) {
    std::vector<float> values(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) values[i] = rows[i][j];
    scale_by_quartiles(std::move(values), j, scaling);
  });
  return scaling;
}

Scaling Scaling::robust(const SparseRows& rows) {
  Scaling scaling = standardising(rows);
  for (std::size_t j = 0; std::vector<float> & values : rows.by_column()) {
    // Once the usual value holds all three quartiles, more of it changes none.
    values.resize(std::min(rows.size(), 5 * values.size() + 5), rows.usual()[j]);
    scale_by_quartiles(std::move(values), j++, scaling);
  }
  return scaling;
}

Scaling Scaling::load(const Weights& weights, const std::string& name) {
  Scaling scaling{weights.array(name + ".centre"), weights.array(name + ".gain")};
  if (scaling.centre.size() != scaling.gain.size())
    throw std::invalid_argument("centres and gains differ in number");
  return scaling;
}

void Scaling::save(Weights& weights, const std::string& name) const {
  weights.put(name + ".centre", centre);
  weights.put(name + ".gain", gain);
}

void Scaling::apply(std::span<const float> row, std::span<float> scaled) const {
  if (row.size() != centre.size()) throw std::invalid_argument("row of the wrong width");
  for (std::size_t j = 0; j < row.size(); ++j) scaled[j] = of(j, row[j]);
}

Rows Scaling::apply(const Rows& rows) const {
  Rows scaled(rows.width(), rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) apply(rows[i], scaled[i]);
  return scaled;
}

}  // namespace saccade
