#include "learn/model/drift.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "learn/measure/roc.h"

namespace saccade {
namespace {

constexpr std::size_t kFolds = 5;
constexpr std::size_t kBins = 11;  ///< Deciles, and missing values.

struct Member {
  std::span<const float> row;
  bool recent;
  std::size_t fold;
};

std::vector<std::size_t> bins_of(std::span<const Member> members, std::size_t column) {
  std::vector<float> sorted;
  for (const Member& member : members) {
    if (!std::isnan(member.row[column])) sorted.push_back(member.row[column]);
  }
  std::ranges::sort(sorted);
  std::vector<std::size_t> bins;
  for (const Member& member : members) {
    const float value = member.row[column];
    // By mid-rank, so that a value which most cases share has a bin of its own.
    const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), value);
    const std::size_t twice_rank = (first - sorted.begin()) + (last - sorted.begin());
    bins.push_back(std::isnan(value) ? kBins - 1 : (kBins - 1) * twice_rank / (2 * sorted.size()));
  }
  return bins;
}

/// For each member, the log-likelihood ratio of being recent that this column gives, from the other folds.
std::vector<double> evidence_of(std::span<const Member> members, std::size_t column) {
  const std::vector<std::size_t> bins = bins_of(members, column);
  std::vector<double> evidence(members.size());
  for (std::size_t fold = 0; fold < kFolds; ++fold) {
    std::array<std::array<double, kBins>, 2> counts{};
    for (std::size_t i = 0; i < members.size(); ++i)
      counts[members[i].recent ? 1 : 0][bins[i]] += members[i].fold == fold ? 0 : 1;
    const std::array totals{std::reduce(counts[0].begin(), counts[0].end()),
                            std::reduce(counts[1].begin(), counts[1].end())};
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (members[i].fold != fold) continue;
      constexpr double kPrior = 10;  // cases, spread as both sides are together
      const double prior =
          kPrior * (counts[0][bins[i]] + counts[1][bins[i]] + 1) / (totals[0] + totals[1] + 1);
      const auto share = [&](int side) { return (counts[side][bins[i]] + prior) / (totals[side] + kPrior); };
      evidence[i] = std::log(share(1) / share(0));
    }
  }
  return evidence;
}

}  // namespace

std::optional<Drift> drift_between(const GroupedRows& earlier, const GroupedRows& recent) {
  std::vector<Member> members;
  std::vector<Scored> scored;
  std::vector<std::size_t> groups;
  std::map<std::uint64_t, std::size_t> numbers;
  for (const GroupedRows* side : {&earlier, &recent}) {
    if (std::set(side->groups.begin(), side->groups.end()).size() < Drift::kLeastGroups) return std::nullopt;
    for (std::size_t i = 0; i < side->groups.size(); ++i) {
      groups.push_back(numbers.try_emplace(side->groups[i], numbers.size()).first->second);
      members.push_back({side->rows[i], side == &recent, groups.back() % kFolds});
      scored.push_back({0, side == &recent});
    }
  }
  std::multimap<double, std::size_t, std::greater<>> by_evidence;
  for (std::size_t column = 0; column < recent.rows.width(); ++column) {
    const std::vector<double> evidence = evidence_of(members, column);
    for (std::size_t i = 0; i < scored.size(); ++i) scored[i].score += evidence[i];
    by_evidence.emplace(std::reduce(evidence.end() - std::ssize(recent.groups), evidence.end()), column);
  }
  Drift drift{auc_interval(scored, groups).value(), {}};
  for (const auto& [evidence, column] : by_evidence) {
    if (drift.columns.size() < 3 && evidence > by_evidence.begin()->first / 4)
      drift.columns.push_back(column);
  }
  return drift;
}

}  // namespace saccade
