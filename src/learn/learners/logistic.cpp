#include "learn/learners/logistic.h"

#include <tbb/parallel_for.h>
#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <numeric>

#include "learn/learners/odds.h"

namespace saccade {

using Eigen::ArrayXd;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// One column of x for each example. The bias is the last weight, on a row of ones.
struct LogisticProblem {
  MatrixXd x;
  ArrayXd y;
  ArrayXd offset;
  ArrayXd c;
  ArrayXd lambda;
  ArrayXd sign;

  [[nodiscard]] ArrayXd log_odds(const VectorXd& w) const { return offset + (x.transpose() * w).array(); }

  [[nodiscard]] double loss(const VectorXd& w, const ArrayXd& z) const {
    return (c * (z.max(0) + (-z.abs()).exp().log1p() - y * z)).sum() +
           (lambda * w.array().square()).sum() / 2;
  }

  /// Its lower triangle. Examples that are far from the boundary add next to nothing, and are skipped.
  [[nodiscard]] MatrixXd hessian(const ArrayXd& p) const {
    const ArrayXd curvature = c * p * (1 - p);
    const double least = 1e-3 * curvature.sum() / static_cast<double>(p.size() + 1);
    MatrixXd scaled(x.rows(), (curvature > least).count());
    for (Eigen::Index i = 0, kept = 0; i < p.size(); ++i) {
      if (curvature[i] > least) scaled.col(kept++) = x.col(i) * std::sqrt(curvature[i]);
    }
    MatrixXd lower = lambda.matrix().asDiagonal();
    // Many examples are summed in a fixed number of parts, so that the result is the same on any number of
    // cores.
    const Eigen::Index parts = scaled.cols() > 8 * scaled.rows() && scaled.rows() > 32 ? 4 : 1;
    std::vector<MatrixXd> others(parts - 1);
    tbb::parallel_for(Eigen::Index{0}, parts, [&](Eigen::Index part) {
      MatrixXd& sum = part == 0 ? lower : others[part - 1] = MatrixXd::Zero(x.rows(), x.rows());
      const Eigen::Index first = part * scaled.cols() / parts;
      if (const Eigen::Index count = (part + 1) * scaled.cols() / parts - first; count > 0)
        sum.selfadjointView<Eigen::Lower>().rankUpdate(scaled.middleCols(first, count));
    });
    for (const MatrixXd& sum : others) lower += sum;
    return lower;
  }
};

namespace {

ArrayXd filled(std::span<const float> values, Eigen::Index size, double otherwise) {
  if (!values.empty() && std::ssize(values) != size)
    throw std::invalid_argument("not one value for each row");
  ArrayXd array = ArrayXd::Constant(size, otherwise);
  std::copy(values.begin(), values.end(), array.data());
  return array;
}

LogisticProblem pose(const Rows& rows, std::span<const float> labels, const LogisticOptions& options) {
  if (labels.size() != rows.size() || options.signs.size() > rows.width()) {
    throw std::invalid_argument("labels or signs do not fit the rows");
  }
  const auto n = static_cast<Eigen::Index>(rows.size());
  const auto d = static_cast<Eigen::Index>(rows.width());
  LogisticProblem problem{MatrixXd::Ones(d + 1, n),
                          filled(labels, n, 0),
                          filled(options.offsets, n, 0),
                          filled(options.weights, n, 1),
                          ArrayXd::Constant(d + 1, options.penalty),
                          ArrayXd::Zero(d + 1)};
  for (Eigen::Index i = 0; i < n; ++i) std::copy(rows[i].begin(), rows[i].end(), &problem.x(0, i));
  problem.lambda[d] = options.bias_penalty;
  std::copy(options.signs.begin(), options.signs.end(), problem.sign.data());
  return problem;
}

Logistic logistic_of(const VectorXd& w) {
  const Eigen::VectorXf narrow = w.cast<float>();
  return {{narrow.data(), narrow.data() + w.size() - 1}, narrow[w.size() - 1]};
}

}  // namespace

struct LogisticPosterior::Solution {
  explicit Solution(LogisticProblem posed) : problem(std::move(posed)) {}

  LogisticProblem problem;
  VectorXd w = VectorXd::Zero(problem.x.rows());
  ArrayXd z = problem.offset;
  double loss = problem.loss(w, z);
  Eigen::LLT<MatrixXd> cholesky;

  /// Returns whether another step is worth taking.
  bool newton_step() {
    const ArrayXd p = 1 / (1 + (-z).exp());
    VectorXd gradient = problem.x * (problem.c * (p - problem.y)).matrix();
    gradient.array() += problem.lambda * w.array();
    MatrixXd hessian = problem.hessian(p);
    for (Eigen::Index j = 0; j < w.size(); ++j) {
      if (w[j] != 0 || gradient[j] * problem.sign[j] <= 0) continue;
      // This weight rests on its bound and is pushed against it, so it takes no part in the step.
      hessian.row(j).setZero();
      hessian.col(j).setZero();
      hessian(j, j) = 1;
      gradient[j] = 0;
    }
    VectorXd step = -cholesky.compute(hessian).solve(gradient);
    const bool last = -gradient.dot(step) < 1e-6;  // twice the loss that is left to gain
    for (int halving = 0; halving < 40; ++halving, step /= 2) {
      const VectorXd next = ((w + step).array() * problem.sign < 0).select(0, w + step);
      const ArrayXd next_z = problem.log_odds(next);
      if (const double lower = problem.loss(next, next_z); lower < loss) {
        std::tie(w, z, loss) = std::tie(next, next_z, lower);
        return !last;
      }
    }
    return false;
  }
};

LogisticPosterior::LogisticPosterior(const Rows& rows, std::span<const float> labels,
                                     const LogisticOptions& options) {
  const auto solution = std::make_shared<Solution>(pose(rows, labels, options));
  for (int steps = 0; steps < 200 && solution->newton_step();) ++steps;
  solution_ = solution;
}

Logistic LogisticPosterior::mode() const { return logistic_of(solution_->w); }

Logistic LogisticPosterior::draw(Random& random) const {
  VectorXd noise(solution_->w.size());
  for (double& value : noise) value = random.normal();
  return logistic_of(solution_->w + solution_->cholesky.matrixU().solve(noise));
}

double LogisticPosterior::log_evidence() const {
  return solution_->problem.lambda.log().sum() / 2 -
         solution_->cholesky.matrixLLT().diagonal().array().log().sum() - solution_->loss;
}

std::vector<double> LogisticPosterior::leave_one_out() const {
  const LogisticProblem& problem = solution_->problem;
  const ArrayXd p = 1 / (1 + (-solution_->z).exp());
  const ArrayXd v = solution_->cholesky.matrixL().solve(problem.x).colwise().squaredNorm().transpose();
  const ArrayXd z =
      solution_->z - v * problem.c * (problem.y - p) / (1 - v * problem.c * p * (1 - p)).max(1e-3);
  return {z.begin(), z.end()};
}

Logistic Logistic::fit(const Rows& rows, std::span<const float> labels, const LogisticOptions& options) {
  return LogisticPosterior(rows, labels, options).mode();
}

Logistic Logistic::load(const Weights& weights, const std::string& name) {
  return {weights.array(name + ".w"), weights.number(name + ".b")};
}

void Logistic::save(Weights& weights, const std::string& name) const {
  weights.put(name + ".w", w);
  weights.put(name + ".b", b);
}

double Logistic::log_odds(std::span<const float> row) const {
  if (row.size() != w.size()) throw std::invalid_argument("row of the wrong width");
  return std::transform_reduce(w.begin(), w.end(), row.begin(), static_cast<double>(b), std::plus<double>(),
                               std::multiplies<float>());
}

double Logistic::probability(std::span<const float> row) const { return sigmoid(log_odds(row)); }

}  // namespace saccade
