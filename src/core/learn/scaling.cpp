#include "core/learn/scaling.h"

#include <cmath>

namespace saccade {

Scaling Scaling::standardising(const Rows& rows) {
  const std::size_t width = rows.width();
  std::vector<double> mean(width), scatter(width);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t j = 0; j < width; ++j) {  // Welford's update: exactly zero for a constant column
      const double gap = rows[i][j] - mean[j];
      mean[j] += gap / static_cast<double>(i + 1);
      scatter[j] += gap * (rows[i][j] - mean[j]);
    }
  }
  Scaling scaling;
  for (std::size_t j = 0; j < width; ++j) {
    scaling.centre.push_back(static_cast<float>(mean[j]));
    scaling.gain.push_back(
        scatter[j] > 0 ? static_cast<float>(std::sqrt(static_cast<double>(rows.size()) / scatter[j])) : 0);
  }
  return scaling;
}

Scaling Scaling::load(const Weights& weights, const std::string& name) {
  return {weights.array(name + ".centre"), weights.array(name + ".gain")};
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
