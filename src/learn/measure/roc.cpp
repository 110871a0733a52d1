#include "learn/measure/roc.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "learn/learners/odds.h"
#include "learn/measure/groups.h"

namespace saccade {
namespace {

struct Counts {
  double positives = 0;
  double negatives = 0;

  void add(const Scored& one) { (one.positive ? positives : negatives) += 1; }
  [[nodiscard]] bool both() const { return positives > 0 && negatives > 0; }
};

Counts count(std::span<const Scored> cases) {
  Counts counts;
  for (const Scored& one : cases) counts.add(one);
  return counts;
}

/// Calls visit(members, above, through) for each run of equal scores, highest first. `above` counts the
/// cases with a higher score, and `through` those and the run.
template <typename Visit>
void for_each_tie(std::span<const Scored> cases, Visit visit) {
  std::vector<std::size_t> order(cases.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](auto a, auto b) { return cases[a].score > cases[b].score; });
  Counts through;
  for (std::size_t first = 0, last = 0; first < order.size(); first = last) {
    const Counts above = through;
    do {
      through.add(cases[order[last++]]);
    } while (last < order.size() && cases[order[last]].score == cases[order[first]].score);
    visit(std::span(order).subspan(first, last - first), above, through);
  }
}

/// DeLong's placement of each case: the share of the other class that it is rightly ranked against.
std::vector<double> placements(std::span<const Scored> cases, Counts all) {
  std::vector<double> placed(cases.size());
  for_each_tie(cases, [&](auto members, Counts above, Counts through) {
    for (const std::size_t i : members) {
      placed[i] = cases[i].positive ? 1 - (above.negatives + through.negatives) / 2 / all.negatives
                                    : (above.positives + through.positives) / 2 / all.positives;
    }
  });
  return placed;
}

/// The variance of `area`, the mean of `placed` in either class, from each group's summed deviations.
/// Infinite if a class lies in one group.
double variance(std::span<const Scored> cases, std::span<const std::size_t> groups,
                std::span<const double> placed, double area) {
  const Counts all = count(cases);
  const std::size_t size =
      groups.empty() ? cases.size() : *std::max_element(groups.begin(), groups.end()) + 1;
  std::vector<Counts> members(size), deviation(size);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const std::size_t group = groups.empty() ? i : groups[i];
    members[group].add(cases[i]);
    (cases[i].positive ? deviation[group].positives : deviation[group].negatives) += placed[i] - area;
  }
  Counts holding, squares;
  double present = 0;
  double products = 0;
  for (std::size_t group = 0; group < size; ++group) {
    const double positive = deviation[group].positives / all.positives;
    const double negative = deviation[group].negatives / all.negatives;
    holding.positives += members[group].positives > 0 ? 1 : 0;
    holding.negatives += members[group].negatives > 0 ? 1 : 0;
    present += members[group].positives + members[group].negatives > 0 ? 1 : 0;
    squares.positives += positive * positive;
    squares.negatives += negative * negative;
    products += positive * negative;
  }
  if (holding.positives < 2 || holding.negatives < 2) return INFINITY;
  const auto unbiased = [](double sum, double n) { return sum * n / (n - 1); };
  return unbiased(squares.positives, holding.positives) + unbiased(squares.negatives, holding.negatives) +
         2 * unbiased(products, present);
}

Counts effective_groups_of(std::span<const Scored> cases, std::span<const std::size_t> groups) {
  if (groups.empty()) return count(cases);
  std::vector<std::uint64_t> positive, negative;
  for (std::size_t i = 0; i < cases.size(); ++i)
    (cases[i].positive ? positive : negative).push_back(groups[i]);
  return {effective_groups(positive), effective_groups(negative)};
}

}  // namespace

std::optional<double> auc(std::span<const Scored> cases) {
  const Counts all = count(cases);
  if (!all.both()) return std::nullopt;
  double pairs = 0;
  for_each_tie(cases, [&](auto /*members*/, Counts above, Counts through) {
    pairs += (through.negatives - above.negatives) * (above.positives + through.positives) / 2;
  });
  return pairs / (all.positives * all.negatives);
}

std::optional<Interval> auc_interval(std::span<const Scored> cases, std::span<const std::size_t> groups) {
  const std::optional<double> found = auc(cases);
  if (!found) return std::nullopt;
  const double area = *found;
  const Counts all = count(cases);
  const Counts patients = effective_groups_of(cases, groups);
  const double fewest = std::min(patients.positives, patients.negatives);
  const double spread = std::sqrt(variance(cases, groups, placements(cases, all), area));
  // Perfect separation or all ties leave DeLong no variance, which is no proof of certainty. The patients of
  // the rarer class, taken as that many independent pairs, give a cautious interval.
  if (!(spread > 1e-12)) return proportion_interval(area * fewest, fewest);
  if (std::isinf(spread)) return Interval{area, 0, 1};

  constexpr double kEnoughForNormal = 30;
  constexpr double kEnoughForVariance = 10;  // fewer may all be alike by luck
  const bool few =
      fewest < kEnoughForNormal && (patients.positives < all.positives || patients.negatives < all.negatives);
  const double centre = logit(area, 1e-12);
  const double reach = (few ? student_975(std::max(2.0, fewest)) : kNormal975) * spread / (area * (1 - area));
  const Interval plain{area, sigmoid(centre - reach), sigmoid(centre + reach)};
  return few && fewest < kEnoughForVariance ? widened_for_few(plain, patients.positives, patients.negatives)
                                            : plain;
}

Interval widened_for_few(Interval area, double positives, double negatives) {
  const double pairs = positives * negatives;
  const double others = (positives + negatives) / 2 - 1;
  const auto limit_towards = [&](double outside) {
    double inside = area.estimate;
    for (int halving = 0; halving < 50; ++halving) {
      const double t = (inside + outside) / 2;
      const double spread = std::sqrt(t * (1 - t) * (1 + others * ((1 - t) / (2 - t) + t / (1 + t))) / pairs);
      (std::abs(t - area.estimate) <= kNormal975 * spread ? inside : outside) = t;
    }
    return inside;
  };
  return {area.estimate, std::min(area.low, limit_towards(0)), std::max(area.high, limit_towards(1))};
}

double expected_auc(std::span<const double> scores, std::span<const std::array<double, 2>> classes) {
  std::vector<Scored> cases;
  for (const double score : scores) cases.push_back({score, false});
  Counts above;
  double pairs = 0;
  for_each_tie(cases, [&](auto members, Counts /*above*/, Counts /*through*/) {
    Counts run;
    for (const std::size_t i : members) run = {run.positives + classes[i][0], run.negatives + classes[i][1]};
    pairs += run.negatives * (above.positives + run.positives / 2);
    above = {above.positives + run.positives, above.negatives + run.negatives};
  });
  return above.both() ? pairs / (above.positives * above.negatives) : 0.5;
}

double AucDifference::p_value() const {
  return difference == 0 ? 1 : std::erfc(std::abs(difference) / std::sqrt(2 * variance));
}

double AucDifference::low() const { return difference - kNormal975 * std::sqrt(variance); }

AucDifference auc_difference(std::span<const Scored> one, std::span<const Scored> other,
                             std::span<const std::size_t> groups) {
  const Counts all = count(one);
  std::vector<double> gaps = placements(one, all);
  std::ranges::transform(gaps, placements(other, all), gaps.begin(), std::minus());
  // Both classes' placements have the AUC as their mean.
  const double difference = std::reduce(gaps.begin(), gaps.end()) / static_cast<double>(gaps.size());
  return {difference, std::max(0.0, variance(one, groups, gaps, difference))};
}

double average_precision(std::span<const Scored> cases) {
  double sum = 0;
  for_each_tie(cases, [&](auto /*members*/, Counts above, Counts through) {
    sum +=
        (through.positives - above.positives) * through.positives / (through.positives + through.negatives);
  });
  return sum / count(cases).positives;
}

std::vector<RocPoint> roc_curve(std::span<const Scored> cases) {
  const Counts all = count(cases);
  if (!all.both()) return {};
  std::vector<RocPoint> curve{{0, 0}};
  for_each_tie(cases, [&](auto /*members*/, Counts /*above*/, Counts through) {
    const RocPoint point{through.negatives / all.negatives, through.positives / all.positives};
    if (curve.size() > 1) {  // a straight run needs only its ends
      const RocPoint& start = curve[curve.size() - 2];
      if (start.sensitivity == point.sensitivity || start.false_positive_rate == point.false_positive_rate) {
        curve.pop_back();
      }
    }
    curve.push_back(point);
  });
  return curve;
}

}  // namespace saccade
