#include "learn/learners/svm/svm.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.h"

namespace saccade {
namespace {

KernelSum sum_of(Kernel kernel, const Rows& support, std::span<const float> beta) {
  if (support.size() != beta.size()) throw std::invalid_argument("not one weight for each support vector");
  return {kernel, support, places_from(0, beta.size()), std::vector<double>(beta.begin(), beta.end())};
}

}  // namespace

DecisionFunction::DecisionFunction(Kernel kernel, Rows support, std::vector<float> beta, float b)
    : kernel_(kernel),
      support_(std::move(support)),
      beta_(std::move(beta)),
      b_(b),
      sum_(sum_of(kernel, support_, beta_)) {}

DecisionFunction DecisionFunction::load(const Weights& weights) {
  return {{weights.number("svm.gamma")},
          Rows(weights.count("svm.width"), weights.array("svm.support")),
          weights.array("svm.beta"),
          weights.number("svm.b")};
}

void DecisionFunction::save(Weights& weights) const {
  weights.put("svm.gamma", kernel_.gamma);
  weights.put("svm.width", static_cast<float>(support_.width()));
  weights.put("svm.support", support_.values());
  weights.put("svm.beta", beta_);
  weights.put("svm.b", b_);
}

std::vector<double> DecisionFunction::operator()(const Rows& rows) const {
  constexpr std::size_t kPart = 8 * PointSet::kBlock;
  if (rows.width() != support_.width()) throw std::invalid_argument("row of the wrong width");
  std::vector<double> values(rows.size(), b_);
  tbb::parallel_for(std::size_t{0}, rows.size(), kPart, [&](std::size_t first) {
    const std::size_t last = std::min(rows.size(), first + kPart);
    sum_.add_to(PointSet(rows, places_from(first, last)), std::span(values).subspan(first, last - first));
  });
  return values;
}

IncrementalSvm::IncrementalSvm(std::size_t width, const SolverOptions& options)
    : options_(options), rows_(width), points_(rows_) {}

void IncrementalSvm::add(std::span<const float> row, bool suspect, float cost, double beta) {
  if (options_.kernel.on_diagonal(row) > 1e18F)  // its sums would overflow
    throw Error("the features are too large for a linear kernel. Choose another scaling than none.");
  variables_.places.push_back(rows_.size());
  variables_.limit.push_back(suspect ? cost : -cost);
  variables_.beta.push_back(suspect ? std::clamp<double>(beta, 0, cost) : std::clamp<double>(beta, -cost, 0));
  variables_.g.push_back(suspect ? 1 : -1);
  rows_.append(row);
}

void IncrementalSvm::relabel(std::size_t i, bool suspect, float cost) {
  variables_.g.at(i) += (suspect ? 1 : -1) - label_of(i);
  variables_.limit[i] = suspect ? cost : -cost;
  variables_.beta[i] = 0;
}

/// A case that costs nothing has no part in the solution.
void IncrementalSvm::remove(std::size_t i) { relabel(i, true, 0); }

SolverReport IncrementalSvm::solve(double tolerance) {
  const std::size_t known = solved_beta_.size();
  if (known == 0) points_ = PointSet(rows_);
  while (points_.size() < rows_.size()) points_.append(rows_[points_.size()]);
  if (known > 0 && known < rows_.size()) subtract_kernel_sum(solved_beta_, known);
  balance();
  solved_beta_.resize(rows_.size());
  std::ranges::transform(variables_.beta, solved_beta_, solved_beta_.begin(), std::minus());
  subtract_kernel_sum(solved_beta_, 0);

  SolverOptions options = options_;
  options.tolerance = tolerance;
  const SolverReport report = optimise(rows_, points_, variables_, options);
  solved_beta_ = variables_.beta;
  b_ = find_bias();
  return report;
}

/// Restores sum beta = 0 at the cost of the heavier class's cases that most want to let go.
void IncrementalSvm::balance() {
  std::vector<double>& beta = variables_.beta;
  double surplus = std::accumulate(beta.begin(), beta.end(), 0.0);
  if (std::abs(surplus) < 1e-11) return;
  const double sign = surplus > 0 ? 1 : -1;
  std::vector<std::uint32_t> givers;
  for (std::uint32_t i = 0; i < beta.size(); ++i) {
    if (sign * beta[i] > 0) givers.push_back(i);
  }
  // Those on their limit come last: a small surplus should not free one.
  std::ranges::sort(givers, {}, [&](std::uint32_t i) {
    return std::tuple(beta[i] == variables_.limit[i], sign * variables_.g[i], i);
  });
  for (const std::uint32_t i : givers) {
    const double given = sign * std::min(sign * surplus, sign * beta[i]);
    beta[i] -= given;
    surplus -= given;
  }
}

/// From the gradients of the cases from `first` on.
void IncrementalSvm::subtract_kernel_sum(std::span<const double> beta, std::size_t first) {
  std::vector<std::uint32_t> places;
  std::vector<double> heights;
  for (std::uint32_t i = 0; i < beta.size(); ++i) {
    if (beta[i] == 0) continue;
    places.push_back(i);
    heights.push_back(-beta[i]);
  }
  if (places.empty()) return;
  const KernelSum sum(options_.kernel, rows_, places, heights);
  if (first == 0) return sum.add_to(points_, variables_.g);
  sum.add_to(PointSet(rows_, places_from(first, rows_.size())), std::span(variables_.g).subspan(first));
}

double IncrementalSvm::find_bias() const {
  if (const auto bias = variables_.mean_free_gradient()) return *bias;
  const Extremes extremes(variables_);
  if (std::isinf(extremes.highest_rising)) return -1;
  return std::isinf(extremes.lowest_falling) ? 1 : (extremes.highest_rising + extremes.lowest_falling) / 2;
}

DecisionFunction IncrementalSvm::function() const {
  const bool linear = options_.kernel.is_linear();
  Rows support(rows_.width());
  std::vector<float> beta;
  std::vector<double> w(rows_.width());
  for (std::size_t i = 0; i < solved_beta_.size(); ++i) {
    if (solved_beta_[i] == 0) continue;
    if (linear) {
      for (std::size_t j = 0; j < w.size(); ++j) w[j] += solved_beta_[i] * rows_[i][j];
    } else {
      support.append(rows_[i]);
      beta.push_back(static_cast<float>(solved_beta_[i]));
    }
  }
  if (linear) return {options_.kernel, Rows(w.size(), {w.begin(), w.end()}), {1}, static_cast<float>(b_)};
  return {options_.kernel, std::move(support), std::move(beta), static_cast<float>(b_)};
}

double IncrementalSvm::dual_objective() const {
  double sum = 0;
  for (std::size_t i = 0; i < variables_.size(); ++i)
    sum += variables_.beta[i] * (label_of(i) + variables_.g[i]) / 2;
  return sum;
}

}  // namespace saccade
