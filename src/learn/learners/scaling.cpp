#include "learn/learners/scaling.h"

#include <algorithm>
#include <cmath>

namespace saccade {

constexpr double kMostGain = 1e20;  // times the largest feature, this is still a float

Scaling Scaling::standardising(const Rows& rows) {
  const std::size_t width = rows.width();
  std::vector<double> count(width), mean(width), scatter(width);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t j = 0; j < width; ++j) {  // Welford's update: exactly zero for a constant column
      if (std::isnan(rows[i][j])) continue;
      const double gap = rows[i][j] - mean[j];
      mean[j] += gap / ++count[j];
      scatter[j] += gap * (rows[i][j] - mean[j]);
    }
  }
  Scaling scaling;
  for (std::size_t j = 0; j < width; ++j) {
    scaling.centre.push_back(static_cast<float>(mean[j]));
    scaling.gain.push_back(
        scatter[j] > 0 ? static_cast<float>(std::min(kMostGain, std::sqrt(count[j] / scatter[j]))) : 0);
  }
  return scaling;
}

Scaling Scaling::robust(const Rows& rows) {
  constexpr double kNormalQuartileGap = 1.349;
  Scaling scaling = standardising(rows);
  std::vector<float> column;
  for (std::size_t j = 0; j < rows.width(); ++j) {
    column.clear();
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (!std::isnan(rows[i][j])) column.push_back(rows[i][j]);
    }
    if (column.empty()) continue;
    const auto quartile = [&](std::ptrdiff_t which) {
      const auto place = column.begin() + (std::ssize(column) - 1) * which / 4;
      std::nth_element(column.begin(), place, column.end());
      return *place;
    };
    scaling.centre[j] = quartile(2);
    const double gap = quartile(3) - quartile(1);
    if (gap > 0) scaling.gain[j] = static_cast<float>(std::min(kMostGain, kNormalQuartileGap / gap));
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
  for (std::size_t j = 0; j < row.size(); ++j) scaled[j] = (row[j] - centre[j]) * gain[j];
}

Rows Scaling::apply(const Rows& rows) const {
  Rows scaled(rows.width(), rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) apply(rows[i], scaled[i]);
  return scaled;
}

}  // namespace saccade
