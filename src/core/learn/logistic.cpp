#include "core/learn/logistic.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <numeric>

#include "core/learn/odds.h"

namespace saccade {
namespace {

/// The bias is the last weight, on a column of ones.
struct Problem {
  Eigen::MatrixXd x;
  Eigen::VectorXd y;
  Eigen::VectorXd lambda;
  Eigen::VectorXd sign;

  [[nodiscard]] double loss(const Eigen::VectorXd& w) const {
    const Eigen::ArrayXd z = x * w;
    return (z.max(0) + (-z.abs()).exp().log1p() - y.array() * z).sum() + lambda.dot(w.cwiseAbs2()) / 2;
  }

  [[nodiscard]] Eigen::VectorXd feasible(const Eigen::VectorXd& w) const {
    return (w.array() * sign.array() < 0).select(0, w);
  }

  [[nodiscard]] Eigen::VectorXd newton_step(const Eigen::VectorXd& w) const {
    const Eigen::ArrayXd p = 1 / (1 + (-(x * w).array()).exp());
    Eigen::VectorXd gradient = x.transpose() * (p.matrix() - y) + lambda.cwiseProduct(w);
    Eigen::MatrixXd hessian = x.transpose() * (p * (1 - p)).matrix().asDiagonal() * x;
    hessian.diagonal() += lambda;
    for (Eigen::Index j = 0; j < w.size(); ++j) {
      if (w[j] != 0 || gradient[j] * sign[j] <= 0) continue;
      // This weight rests on its bound and is pushed against it, so it takes no part in the step.
      hessian.row(j).setZero();
      hessian.col(j).setZero();
      hessian(j, j) = 1;
      gradient[j] = 0;
    }
    return -hessian.ldlt().solve(gradient);
  }
};

Problem pose(const Rows& rows, std::span<const float> labels, const LogisticOptions& options) {
  const auto n = static_cast<Eigen::Index>(rows.size());
  const auto d = static_cast<Eigen::Index>(rows.width());
  Problem problem{Eigen::MatrixXd::Ones(n, d + 1), Eigen::VectorXd(n),
                  Eigen::VectorXd::Constant(d + 1, options.penalty), Eigen::VectorXd::Zero(d + 1)};
  for (Eigen::Index i = 0; i < n; ++i) {
    for (Eigen::Index j = 0; j < d; ++j) problem.x(i, j) = rows[i][j];
    problem.y[i] = labels[i];
  }
  problem.lambda[d] = 1e-6;  // next to free, yet finite when only one class is present
  std::copy(options.signs.begin(), options.signs.end(), problem.sign.data());
  return problem;
}

}  // namespace

Logistic Logistic::fit(const Rows& rows, std::span<const float> labels, const LogisticOptions& options) {
  if (labels.size() != rows.size() || options.signs.size() > rows.width()) {
    throw std::invalid_argument("labels or signs do not fit the rows");
  }
  const Problem problem = pose(rows, labels, options);
  Eigen::VectorXd w = Eigen::VectorXd::Zero(problem.x.cols());
  double loss = problem.loss(w);
  for (int iteration = 0; iteration < 200; ++iteration) {
    Eigen::VectorXd step = problem.newton_step(w);
    for (int halving = 0; halving < 40 && problem.loss(problem.feasible(w + step)) > loss; ++halving)
      step /= 2;
    w = problem.feasible(w + step);
    const double before = std::exchange(loss, problem.loss(w));
    if (before - loss < 1e-12 * (1 + loss)) break;
  }
  const Eigen::VectorXf fitted = w.cast<float>();
  return {{fitted.data(), fitted.data() + rows.width()}, fitted[fitted.size() - 1]};
}

Logistic Logistic::load(const Weights& weights, const std::string& name) {
  return {weights.array(name + ".w"), weights.number(name + ".b")};
}

void Logistic::save(Weights& weights, const std::string& name) const {
  weights.put(name + ".w", w);
  weights.put(name + ".b", b);
}

double Logistic::probability(std::span<const float> row) const {
  if (row.size() != w.size()) throw std::invalid_argument("row of the wrong width");
  return sigmoid(std::inner_product(w.begin(), w.end(), row.begin(), static_cast<double>(b)));
}

}  // namespace saccade
