// Kernel logistic regression: a Gaussian process classifier (Rasmussen and Williams 2006, section 3.4) with
//   k(x, y) = A^2 exp(-g |x - y|^2 / d) + L^2 x.y / d
// and a free bias. A randomly pivoted Cholesky factor, K ~ F F' (Chen, Epperly, Tropp and Webber 2022), turns
// it into ridge logistic regression on the rows of F. That is exact up to kMostPivots examples, and its cost
// is linear in their number beyond. Twins are never pivots, so they do no harm.

#include <tbb/parallel_for.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <optional>

#include "base/hash.h"
#include "learn/kernels/distances.h"
#include "learn/kernels/rbf.h"
#include "learn/kernels/ruler.h"
#include "learn/learners/learner.h"
#include "learn/learners/logistic.h"
#include "learn/learners/odds.h"

namespace saccade {
namespace {

constexpr std::size_t kMostPivots = 256;
constexpr double kKernelBiasSd = 3;
constexpr float kBumpHeight = 3;         ///< A.
constexpr float kShareWithStart = 0.2F;  ///< Of A and L, when a shipped model does most of the work.

struct Shape {
  float g;
  float slope;      ///< L.
  double handicap;  ///< In log evidence.
};

/// Queries crowd at the boundary, where a smooth kernel fits well and yet ranks the rest of the pool badly.
/// So it must win clearly.
constexpr std::array<Shape, 3> kShapes{{{1, 1, 0}, {0.25F, 4, 5}, {0.05F, 12, 5}}};

struct Kernel {
  float gamma;
  float bump;    ///< A^2.
  float linear;  ///< L^2 / d.

  Kernel(const Prepared& cases, float g, float slope) {
    const auto width = static_cast<float>(cases.rows.width());
    const float share = cases.start.empty() ? 1 : kShareWithStart;
    gamma = g / width;
    bump = share * share * kBumpHeight * kBumpHeight;
    linear = share * share * slope * slope / width;
  }
};

struct Factor {
  std::vector<std::uint32_t> pivots;
  Rows columns;  ///< F', one row for each pivot.

  [[nodiscard]] Rows features() const {
    Rows rows(pivots.size(), columns.width());
    for (std::size_t j = 0; j < pivots.size(); ++j) {
      for (std::size_t i = 0; i < columns.width(); ++i) rows[i][j] = columns[j][i];
    }
    return rows;
  }

  /// The alpha for which sum_j alpha_j k(x, pivot_j) = F(x).w. The pivots' rows of F are triangular.
  [[nodiscard]] std::vector<float> coefficients(std::span<const float> w) const {
    std::vector<float> alpha(pivots.size());
    for (std::size_t j = alpha.size(); j-- > 0;) {
      double rest = w[j];
      for (std::size_t later = j + 1; later < alpha.size(); ++later)
        rest -= static_cast<double>(columns[j][pivots[later]]) * alpha[later];
      alpha[j] = static_cast<float>(rest / columns[j][pivots[j]]);
    }
    return alpha;
  }
};

/// Draws examples by their unexplained variance, with each class as likely as the other. Each example has an
/// exponential clock that runs at that rate, and the first to run out is drawn (Gibson and Bruck 2000). The
/// clocks come from the examples' keys, so a few more grades leave most pivots as they were, and a stored
/// model differs little from the last.
class PivotRace {
 public:
  explicit PivotRace(const Training& training) : labels_(training.labels), random_(training.seed) {
    for (const std::uint64_t key : training.keys)
      clocks_.push_back(-std::log(std::ldexp(static_cast<double>(rehash(key, 7) >> 12U) + 0.5, -52)));
  }

  std::optional<std::uint32_t> draw(std::span<const float> unexplained, std::span<const float> least) {
    const bool preferred = random_.chance(0.5F);
    for (const bool suspect : {preferred, !preferred}) {
      const auto rate_of = [&](std::size_t i) {
        return (labels_[i] > 0) == suspect && unexplained[i] > least[i] ? unexplained[i] : 0;
      };
      std::optional<std::uint32_t> first;
      double time = std::numeric_limits<double>::max();
      for (std::uint32_t i = 0; i < clocks_.size(); ++i) {
        if (const float rate = rate_of(i); rate > 0 && clocks_[i] / rate < time)
          std::tie(first, time) = std::pair(i, clocks_[i] / rate);
      }
      if (!first) continue;
      for (std::size_t i = 0; i < clocks_.size(); ++i) clocks_[i] -= time * rate_of(i);
      return first;
    }
    return std::nullopt;
  }

 private:
  std::span<const float> labels_;
  Random random_;
  std::vector<double> clocks_;
};

Factor factorise(const Training& training, const Kernel& kernel) {
  const CompactRows& rows = training.cases.rows;
  const std::size_t count = rows.size();
  const Ruler points(rows);
  std::vector<float> norms, unexplained(count), least(count), column, bumps, room;
  points.measure(std::vector<float>(rows.width()), norms);
  for (std::size_t i = 0; i < count; ++i) {
    unexplained[i] = kernel.bump + kernel.linear * norms[i];
    least[i] = 1e-3F * unexplained[i];  // under this, rounding would rule the column
  }
  PivotRace race(training);
  Factor factor{{}, Rows(count)};
  while (factor.pivots.size() < kMostPivots) {
    const auto pivot = race.draw(unexplained, least);
    if (!pivot) break;
    points.measure(rows.row(*pivot, room), column);
    apply_rbf(bumps = column, kernel.gamma);
    column.resize(count);
    for (std::size_t i = 0; i < count; ++i)  // x.y = (|x|^2 + |y|^2 - |x - y|^2) / 2
      column[i] = kernel.bump * bumps[i] + kernel.linear * (norms[i] + norms[*pivot] - column[i]) / 2;
    for (std::size_t j = 0; j < factor.pivots.size(); ++j) {
      const std::span<const float> earlier = factor.columns[j];
      const float overlap = earlier[*pivot];
      for (std::size_t i = 0; i < count; ++i) column[i] -= overlap * earlier[i];
    }
    const float scale = 1 / std::sqrt(unexplained[*pivot]);
    for (std::size_t i = 0; i < count; ++i) {
      column[i] *= scale;
      unexplained[i] -= column[i] * column[i];
    }
    factor.pivots.push_back(*pivot);
    factor.columns.append(column);
  }
  return factor;
}

LogisticPosterior solve(const Training& training, const Factor& factor) {
  return {factor.features(),
          training.labels,
          {.bias_penalty = 1 / (kKernelBiasSd * kKernelBiasSd),
           .offsets = training.cases.start,
           .weights = training.weights}};
}

CompactRows compacted(Rows rows) {
  if (auto sparse = SparseRows::of(rows, places_from(0, rows.size()))) return std::move(*sparse);
  return rows;
}

/// z = s + sum_j height_j exp(-gamma |x - centre_j|^2) + w.x + b.
class KernelClassifier : public Classifier {
 public:
  KernelClassifier(Rows centres, std::vector<float> heights, float gamma, Logistic plane)
      : centres_(compacted(std::move(centres))),
        heights_(std::move(heights)),
        gamma_(gamma),
        plane_(std::move(plane)) {
    if (heights_.size() != centres_.size()) throw std::invalid_argument("not one height for each centre");
  }

  [[nodiscard]] std::vector<double> score(const Prepared& cases) const override {
    std::vector<double> scores(cases.rows.size());
    std::vector<float> bumps, room;
    for (std::size_t i = 0; i < scores.size(); ++i) {
      const std::span<const float> row = cases.rows.row(i, room);
      points_.measure(row, bumps);
      apply_rbf(bumps, gamma_);
      const double start = cases.start.empty() ? 0 : cases.start[i];
      scores[i] = sigmoid(start + dot(heights_, bumps) + plane_.log_odds(row));
    }
    return scores;
  }
  [[nodiscard]] std::size_t cases_held() const override { return centres_.size(); }
  void save(Weights& weights) const override {
    weights.put("kernel.centres", centres_.whole().values());
    weights.put("kernel.heights", heights_);
    weights.put("kernel.gamma", gamma_);
    plane_.save(weights, "kernel");
  }

 private:
  CompactRows centres_;
  Ruler points_{centres_};
  std::vector<float> heights_;
  float gamma_;
  Logistic plane_;
};

Weights tune(const Training& training) {
  std::array<double, kShapes.size()> evidence{};
  tbb::parallel_for(std::size_t{0}, kShapes.size(), [&](std::size_t i) {
    const Factor factor = factorise(training, {training.cases, kShapes[i].g, kShapes[i].slope});
    evidence[i] = solve(training, factor).log_evidence() - kShapes[i].handicap;
  });
  const Shape* best = &kShapes[std::ranges::max_element(evidence) - evidence.begin()];
  Weights tuning;
  tuning.put("g", best->g);
  tuning.put("slope", best->slope);
  return tuning;
}

Fit fit_kernel_learner(const Training& training, const Weights& tuning, HoldOut hold_out) {
  const Kernel kernel(training.cases, tuning.number("g"), tuning.number("slope"));
  const Factor factor = factorise(training, kernel);
  const LogisticPosterior posterior = solve(training, factor);
  const Logistic mode = posterior.mode();

  Rows centres = training.cases.rows.at(factor.pivots).whole();
  std::vector<float> heights = factor.coefficients(mode.w);
  Logistic plane{std::vector<float>(centres.width()), mode.b};
  for (std::size_t j = 0; j < centres.size(); ++j) {
    for (std::size_t column = 0; column < centres.width(); ++column)
      plane.w[column] += kernel.linear * heights[j] * centres[j][column];
    heights[j] *= kernel.bump;
  }
  Fit result{std::make_shared<KernelClassifier>(std::move(centres), std::move(heights), kernel.gamma,
                                                std::move(plane)),
             {}};
  if (hold_out == HoldOut::yes) result.held_out = posterior.leave_one_out();
  for (double& score : result.held_out) score = sigmoid(score);
  return result;
}

std::shared_ptr<const Classifier> load_kernel(const Weights& weights) {
  Logistic plane = Logistic::load(weights, "kernel");
  Rows centres(plane.w.size(), weights.array("kernel.centres"));
  return std::make_shared<KernelClassifier>(std::move(centres), weights.array("kernel.heights"),
                                            weights.number("kernel.gamma"), std::move(plane));
}

}  // namespace

const Learner kKernelLearner{"kernel-logistic", 10'000, tune, fit_kernel_learner, load_kernel};

}  // namespace saccade
