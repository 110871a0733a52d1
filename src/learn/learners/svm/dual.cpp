// Decomposition (Joachims 1999; Wen et al. 2018). Each round optimises a part of the variables, and then
// brings every gradient up to date with the net changes, in one blocked pass. The part is a working set of
// the worst violators or, once most variables have settled on a bound, all those that have not; the same is
// then done within that part, which is shrinking.

#include "learn/learners/svm/dual.h"

#include <algorithm>
#include <cmath>

#include "learn/learners/svm/pair_steps.h"

namespace saccade {
namespace {

constexpr std::size_t kLargestWorkingSet = 512;
/// A working set is left when its own gap is this share of the whole's: the others will move it again.
constexpr double kLooseGap = 0.25;
/// Shrinking pays once under this share of the variables are unsettled.
constexpr double kShrinkBelow = 0.3;

/// Collects the places of the highest values that it is offered.
class Highest {
 public:
  explicit Highest(std::size_t count) : count_(count) { kept_.reserve(4 * count); }

  void offer(double value, std::uint32_t place) {
    if (value < bar_) return;
    // Ties are everywhere at the start, and neighbours in a file are often alike, so a hash breaks them.
    kept_.emplace_back(value + 1e-19 * (place * 2654435761U), place);
    if (kept_.size() == 4 * count_) prune();
  }

  /// Highest first.
  std::vector<std::pair<double, std::uint32_t>> take() {
    prune();
    std::ranges::sort(kept_, std::greater());
    return std::move(kept_);
  }

 private:
  void prune() {
    if (kept_.size() <= count_) return;
    std::ranges::nth_element(kept_, kept_.begin() + static_cast<std::ptrdiff_t>(count_) - 1, std::greater());
    kept_.resize(count_);
    bar_ = kept_.back().first - 1e-9;
  }

  std::size_t count_;
  double bar_ = -std::numeric_limits<double>::infinity();
  std::vector<std::pair<double, std::uint32_t>> kept_;
};

class Solver {
 public:
  Solver(const Rows& rows, const SolverOptions& options, std::size_t cases)
      : rows_(rows),
        kernel_(options.kernel),
        working_set_(std::clamp<std::size_t>(
            static_cast<std::size_t>(std::sqrt(options.cache_bytes / sizeof(float))) / 64 * 64, 64,
            kLargestWorkingSet)),
        most_steps_(options.most_steps + options.most_steps / 100'000 * cases),
        pair_steps_(rows, options.kernel) {}

  /// Returns whether it converged.
  bool solve(const PointSet& points, Variables& all, double tolerance) {
    std::vector<std::uint32_t> members;
    for (Extremes extremes(all); extremes.gap() >= tolerance; extremes = Extremes(all)) {
      if (steps >= most_steps_) return false;
      std::vector<std::uint32_t> unsettled =
          unsettled_of(all, extremes.lowest_falling, extremes.highest_rising);
      const bool shrink =
          unsettled.size() > working_set_ &&
          static_cast<double>(unsettled.size()) < kShrinkBelow * static_cast<double>(all.size());
      const bool final = unsettled.size() <= working_set_;
      members = shrink ? std::move(unsettled) : working_set_of(all, members);
      Variables part = all.at(members);
      if (shrink) {
        solve(PointSet(rows_, part.places), part, 0.9 * tolerance);
      } else {
        const double enough = std::max(0.5 * tolerance, final ? 0 : kLooseGap * extremes.gap());
        steps += working_set_ + pair_steps_.run(part, enough, 50 * working_set_);
      }
      adopt(points, all, members, part);
    }
    return true;
  }

  /// A change to a solved problem seldom moves cases that are far from the margin, so the others go first.
  void solve_near_margin(const PointSet& points, Variables& all, double tolerance) {
    constexpr double kNear = 0.1;
    const std::optional<double> bias = all.mean_free_gradient();
    if (!bias) return;
    const std::vector<std::uint32_t> near = unsettled_of(all, *bias - kNear, *bias + kNear);
    if (static_cast<double>(near.size()) >= kShrinkBelow * static_cast<double>(all.size())) return;
    Variables part = all.at(near);
    solve(PointSet(rows_, part.places), part, 0.9 * tolerance);
    adopt(points, all, near, part);
  }

  std::size_t steps = 0;

 private:
  /// Those that may rise with g over `low`, or fall with g under `high`.
  static std::vector<std::uint32_t> unsettled_of(const Variables& all, double low, double high) {
    std::vector<std::uint32_t> unsettled(all.size());
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < all.size(); ++i) {
      unsettled[count] = i;
      count += (static_cast<unsigned>(all.g[i] > low) & static_cast<unsigned>(all.room_to_rise(i) > 0)) |
               (static_cast<unsigned>(all.g[i] < high) & static_cast<unsigned>(all.room_to_fall(i) > 0));
    }
    unsettled.resize(count);
    return unsettled;
  }

  /// The worst violators from both sides, with free members of the last set, which keeps rounds from undoing
  /// each other.
  [[nodiscard]] std::vector<std::uint32_t> working_set_of(const Variables& all,
                                                          std::span<const std::uint32_t> last) const {
    std::vector<std::uint32_t> members;
    std::vector<bool> chosen(all.size());
    const auto choose = [&](std::uint32_t i) {
      if (members.size() == working_set_ || chosen[i]) return;
      chosen[i] = true;
      members.push_back(i);
    };
    for (auto i = last.rbegin(); i != last.rend() && members.size() < working_set_ / 4; ++i) {
      if (all.room_to_rise(*i) > 0 && all.room_to_fall(*i) > 0) choose(*i);
    }
    Highest rising(working_set_), falling(working_set_);
    for (std::uint32_t i = 0; i < all.size(); ++i) {
      if (all.room_to_rise(i) > 0) rising.offer(all.g[i], i);
      if (all.room_to_fall(i) > 0) falling.offer(-all.g[i], i);
    }
    const std::array sides{rising.take(), falling.take()};
    for (std::size_t rank = 0; rank < working_set_; ++rank) {
      for (const auto& side : sides) {
        if (rank < side.size()) choose(side[rank].second);
      }
    }
    return members;
  }

  void adopt(const PointSet& points, Variables& all, std::span<const std::uint32_t> members,
             const Variables& part) const {
    std::vector<std::uint32_t> changed;
    std::vector<double> falls;
    for (std::size_t j = 0; j < members.size(); ++j) {
      const double before = std::exchange(all.beta[members[j]], part.beta[j]);
      if (before == part.beta[j]) continue;
      changed.push_back(part.places[j]);
      falls.push_back(before - part.beta[j]);
    }
    KernelSum(kernel_, rows_, changed, falls).add_to(points, all.g);
  }

  const Rows& rows_;
  Kernel kernel_;
  std::size_t working_set_;
  std::size_t most_steps_;
  PairSteps pair_steps_;
};

}  // namespace

Variables Variables::at(std::span<const std::uint32_t> members) const {
  Variables part;
  for (const std::uint32_t i : members) {
    part.places.push_back(places[i]);
    part.beta.push_back(beta[i]);
    part.g.push_back(g[i]);
    part.limit.push_back(limit[i]);
  }
  return part;
}

std::optional<double> Variables::mean_free_gradient() const {
  double sum = 0;
  double free = 0;
  for (std::size_t i = 0; i < size(); ++i) {
    if (beta[i] == 0 || beta[i] == limit[i]) continue;
    sum += g[i];
    free += 1;
  }
  return free > 0 ? std::optional(sum / free) : std::nullopt;
}

Extremes::Extremes(const Variables& variables) : highest_rising(-HUGE_VAL), lowest_falling(HUGE_VAL) {
  for (std::size_t i = 0; i < variables.size(); ++i) {
    const double g = variables.g[i];
    if (g > highest_rising && variables.room_to_rise(i) > 0) highest_rising = g;
    if (g < lowest_falling && variables.room_to_fall(i) > 0) lowest_falling = g;
  }
}

SolverReport optimise(const Rows& rows, const PointSet& points, Variables& variables,
                      const SolverOptions& options) {
  Solver solver(rows, options, variables.size());
  solver.solve_near_margin(points, variables, options.tolerance);
  const bool converged = solver.solve(points, variables, options.tolerance);
  return {converged, solver.steps};
}

}  // namespace saccade
