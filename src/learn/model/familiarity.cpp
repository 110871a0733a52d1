#include "learn/model/familiarity.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <unordered_map>

#include "learn/measure/quantile.h"

namespace saccade {
namespace {

constexpr std::size_t kMostCasesToKnow = 2000;
constexpr std::size_t kMostDimensions = 320;  ///< Further columns are added onto these.
constexpr std::size_t kGroupFolds = 4;
constexpr float kRidge = 0.3F;
constexpr float kLeeway = 1.25F;  ///< Times the distance that one held-out case in twenty passes.
constexpr float kLeewayOfLeadingColumns = 1.1F;  ///< They are few, so a stranger stands out less.
/// One group cannot show how far the next may lie, and a few may lie so far apart that anything would pass.
constexpr float kWidestLimit = 2.1F;
/// One short clip varies so little that even another encoding of it lies far off.
constexpr float kLimitOfOneClip = 3.3F;

using Cholesky = Eigen::LLT<Eigen::MatrixXf>;

/// `cases` has a column for each.
Eigen::MatrixXf scatter_of(const Eigen::MatrixXf& cases) {
  Eigen::MatrixXf lower = Eigen::MatrixXf::Zero(cases.rows(), cases.rows());
  lower.selfadjointView<Eigen::Lower>().rankUpdate(cases);
  return lower;
}

Cholesky factor_of(Eigen::MatrixXf scatter, Eigen::Index cases) {
  scatter /= static_cast<float>(cases);
  scatter.diagonal().array() += kRidge;
  return Cholesky(scatter);
}

void add_distances(const Cholesky& factor, Eigen::MatrixXf cases, std::vector<float>& distances) {
  factor.matrixL().solveInPlace(cases);
  for (const auto& one : cases.colwise())
    distances.push_back(std::sqrt(one.squaredNorm() / static_cast<float>(one.size())));
}

/// Of the first `leading` columns, or else of all.
Scaling standardising_of(const CompactRows& rows, std::size_t leading) {
  if (leading == 0 && rows.sparse() != nullptr) return Scaling::standardising(*rows.sparse());
  if (leading == 0) return Scaling::standardising(rows.whole());
  Rows known(leading);
  for (std::size_t i = 0; i < rows.size(); ++i) known.append(rows.whole()[i].first(leading));
  return Scaling::standardising(known);
}

/// An even spread of the cases that a model may clear, or of all if there is none.
std::vector<std::uint32_t> places_to_know(const Pool& pool) {
  const bool any = std::ranges::count(pool.gradable, true) > 0;
  std::vector<std::uint32_t> all, spread;
  for (std::uint32_t place = 0; place < pool.size(); ++place) {
    if (pool.gradable[place] || !any) all.push_back(place);
  }
  const std::size_t count = std::min(all.size(), kMostCasesToKnow);
  for (std::size_t i = 0; i < count; ++i) spread.push_back(all[i * all.size() / count]);
  return spread;
}

}  // namespace

Familiarity::Familiarity(const Pool& pool, std::size_t leading) {
  const std::vector<std::uint32_t> places = places_to_know(pool);
  scaling_ = standardising_of(pool.cases.rows.at(places), leading);
  const auto width = static_cast<Eigen::Index>(std::min(scaling_.gain.size(), kMostDimensions));

  std::unordered_map<std::uint64_t, std::size_t> numbers;
  std::array<std::vector<float>, kGroupFolds> values;
  std::vector<float> room;
  for (const std::uint32_t place : places) {
    const std::size_t number = numbers.try_emplace(pool.groups[place], numbers.size()).first->second;
    std::ranges::copy(standardised(pool.cases.rows.row(place, room)),
                      std::back_inserter(values[number % kGroupFolds]));
  }
  std::vector<Eigen::MatrixXf> folds, scatters;
  Eigen::MatrixXf scatter = Eigen::MatrixXf::Zero(width, width);
  for (const std::vector<float>& fold : std::span(values).first(std::min(numbers.size(), kGroupFolds))) {
    folds.emplace_back(Eigen::MatrixXf::Map(fold.data(), width, std::ssize(fold) / width));
    scatter += scatters.emplace_back(scatter_of(folds.back()));
  }

  const Cholesky whole = factor_of(scatter, std::ssize(places));
  std::vector<float> own, held_out;
  for (std::size_t i = 0; i < folds.size(); ++i) {
    add_distances(whole, folds[i], own);
    if (const Eigen::Index others = std::ssize(places) - folds[i].cols(); others > 0)
      add_distances(factor_of(scatter - scatters[i], others), folds[i], held_out);
  }
  if (held_out.empty()) {
    limit_ = 2 * std::ssize(places) < width ? kLimitOfOneClip : kWidestLimit;
  } else {
    limit_ = std::min(kWidestLimit,
                      (leading == 0 ? kLeeway : kLeewayOfLeadingColumns) * quantile_of(held_out, 0.95));
  }
  limit_ = std::max(limit_, 1.01F * quantile_of(own, 0.995));  // a small kind of the pool's own is known too

  Eigen::MatrixXf inverse = Eigen::MatrixXf::Identity(width, width);
  whole.matrixL().solveInPlace(inverse);
  for (Eigen::Index i = 0; i < width; ++i) {
    for (Eigen::Index j = 0; j <= i; ++j) whitening_.push_back(inverse(i, j));
  }
}

std::optional<Familiarity> Familiarity::load(const Weights& weights) {
  if (!weights.has("familiar.limit")) return std::nullopt;
  Familiarity loaded;
  loaded.scaling_ = Scaling::load(weights, "familiar");
  loaded.whitening_ = weights.array("familiar.whitening");
  loaded.limit_ = weights.number("familiar.limit");
  const std::size_t width = std::min(loaded.scaling_.gain.size(), kMostDimensions);
  if (loaded.whitening_.size() != width * (width + 1) / 2)
    throw std::invalid_argument("the pool's correlations do not fit its columns");
  return loaded;
}

void Familiarity::save(Weights& weights) const {
  scaling_.save(weights, "familiar");
  weights.put("familiar.whitening", whitening_);
  weights.put("familiar.limit", limit_);
}

std::vector<float> Familiarity::standardised(std::span<const float> row) const {
  row = row.first(std::min(row.size(), scaling_.gain.size()));
  std::vector<float> z(row.size());
  scaling_.apply(row, z);
  if (z.size() <= kMostDimensions) return z;
  for (std::size_t first = kMostDimensions; first < z.size(); first += kMostDimensions) {
    const std::size_t count = std::min(kMostDimensions, z.size() - first);
    for (std::size_t j = 0; j < count; ++j) z[j] += z[first + j];
  }
  z.resize(kMostDimensions);
  for (float& value : z) value *= std::sqrt(kMostDimensions / static_cast<float>(row.size()));
  return z;
}

bool Familiarity::knows(std::span<const float> row) const {
  const std::vector<float> z = standardised(row);
  float squares = 0;
  for (std::size_t i = 0; i < z.size(); ++i) {
    const float white = dot(std::span(whitening_).subspan(i * (i + 1) / 2, i + 1), z);
    squares += white * white;
  }
  return squares <= limit_ * limit_ * static_cast<float>(z.size());
}

}  // namespace saccade
