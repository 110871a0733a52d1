#include "learn/learners/svm/pair_steps.h"

#include <algorithm>
#include <cmath>

#include "learn/kernels/pair_search.h"

namespace saccade {

void PairSteps::begin(const Variables& variables) {
  const std::size_t count = variables.size();
  points_ = PointSet(rows_, variables.places);
  stride_ = points_.blocks() * PointSet::kBlock;
  computed_.assign((count + kTile - 1) / kTile, false);
  matrix_.resize(std::max(matrix_.size(), computed_.size() * kTile * stride_));
  g_.assign(stride_, 0);
  diagonal_.assign(stride_, 0);
  rise_bar_.assign(stride_, INFINITY);
  fall_bar_.assign(stride_, INFINITY);
  for (std::size_t i = 0; i < count; ++i) {
    g_[i] = static_cast<float>(variables.g[i]);
    diagonal_[i] = kernel_.on_diagonal(rows_[variables.places[i]]);
    set_bars(variables, i);
  }
}

void PairSteps::set_bars(const Variables& variables, std::size_t i) {
  rise_bar_[i] = variables.room_to_rise(i) > 0 ? 0 : INFINITY;
  fall_bar_[i] = variables.room_to_fall(i) > 0 ? 0 : INFINITY;
}

std::span<const float> PairSteps::row(const Variables& variables, std::size_t i) {
  if (const std::size_t first = i / kTile * kTile; !computed_[i / kTile]) {
    computed_[i / kTile] = true;
    const std::span<float> tile = std::span(matrix_).subspan(first * stride_, kTile * stride_);
    kernel_rows(kernel_, points_, rows_,
                std::span(variables.places).subspan(first, std::min(kTile, variables.size() - first)), tile);
    for (std::size_t j = 0; j < kTile; ++j)  // the padding's values are not numbers
      std::ranges::fill(tile.subspan(j * stride_ + variables.size(), stride_ - variables.size()), 0);
  }
  return std::span(matrix_).subspan(i * stride_, stride_);
}

std::size_t PairSteps::run(Variables& variables, double tolerance, std::size_t most_steps) {
  begin(variables);
  Choice highest = update_and_find_highest(g_, 0, diagonal_, diagonal_, rise_bar_);
  std::size_t steps = 0;
  for (; steps < most_steps && std::isfinite(highest.value); ++steps) {
    const std::size_t i = highest.index;
    const std::span<const float> row_i = row(variables, i);
    const auto [j, lowest] = find_partner(g_, g_[i], diagonal_[i], row_i, diagonal_, fall_bar_);
    if (!(highest.value - lowest >= tolerance) || j >= variables.size()) break;

    const double curvature = std::max(kLeastCurvature, diagonal_[i] + diagonal_[j] - 2 * row_i[j]);
    const double rise = variables.room_to_rise(i);
    const double fall = variables.room_to_fall(j);
    const double step = std::clamp((g_[i] - g_[j]) / curvature, 0.0, std::min(rise, fall));
    // A bound is set, and not reached by a sum, so that it is met exactly.
    variables.beta[i] = step == rise ? std::max(0.F, variables.limit[i]) : variables.beta[i] + step;
    variables.beta[j] = step == fall ? std::min(0.F, variables.limit[j]) : variables.beta[j] - step;
    set_bars(variables, i);
    set_bars(variables, j);
    highest = update_and_find_highest(g_, static_cast<float>(step), row_i, row(variables, j), rise_bar_);
  }
  return steps;
}

}  // namespace saccade
