#include "learn/model/drift.h"

#include <tbb/parallel_for.h>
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
  // By mid-rank, so that a value which most cases share has a bin of its own. This is each bin's least value.
  std::array<float, kBins - 1> edges{};
  edges.fill(INFINITY);
  for (std::size_t first = 0, last = 0; first < sorted.size(); first = last) {
    while (last < sorted.size() && sorted[last] == sorted[first]) ++last;
    for (std::size_t bin = 0; bin <= (kBins - 1) * (first + last) / (2 * sorted.size()); ++bin)
      edges[bin] = std::min(edges[bin], sorted[first]);
  }
  std::vector<std::size_t> bins;
  bins.reserve(members.size());
  for (const Member& member : members) {
    const float value = member.row[column];
    const auto reached = std::ranges::count_if(edges, [&](float edge) { return edge <= value; });
    bins.push_back(std::isnan(value) ? kBins - 1 : reached - 1);
  }
  return bins;
}

/// For each member, the log-likelihood ratio of being recent that this column gives, from the other folds.
std::vector<double> evidence_of(std::span<const Member> members, std::size_t column) {
  const std::vector<std::size_t> bins = bins_of(members, column);
  using Counts = std::array<std::array<double, kBins>, 2>;  // by side and bin
  Counts all{};
  std::array<Counts, kFolds> within{};
  for (std::size_t i = 0; i < members.size(); ++i) {
    ++all[members[i].recent ? 1 : 0][bins[i]];
    ++within[members[i].fold][members[i].recent ? 1 : 0][bins[i]];
  }
  std::array<std::array<double, kBins>, kFolds> ratios{};
  for (std::size_t fold = 0; fold < kFolds; ++fold) {
    Counts counts{};
    for (const int side : {0, 1})
      std::ranges::transform(all[side], within[fold][side], counts[side].begin(), std::minus());
    const std::array totals{std::reduce(counts[0].begin(), counts[0].end()),
                            std::reduce(counts[1].begin(), counts[1].end())};
    for (std::size_t bin = 0; bin < kBins; ++bin) {
      constexpr double kPrior = 10;  // cases, spread as both sides are together
      const double prior = kPrior * (counts[0][bin] + counts[1][bin] + 1) / (totals[0] + totals[1] + 1);
      const auto share = [&](int side) { return (counts[side][bin] + prior) / (totals[side] + kPrior); };
      ratios[fold][bin] = std::log(share(1) / share(0));
    }
  }
  std::vector<double> evidence(members.size());
  for (std::size_t i = 0; i < members.size(); ++i) evidence[i] = ratios[members[i].fold][bins[i]];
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
  constexpr std::size_t kColumnsAtOnce = 256;
  for (std::size_t first = 0; first < recent.rows.width(); first += kColumnsAtOnce) {
    std::vector<std::vector<double>> columns(std::min(kColumnsAtOnce, recent.rows.width() - first));
    tbb::parallel_for(std::size_t{0}, columns.size(),
                      [&](std::size_t j) { columns[j] = evidence_of(members, first + j); });
    for (std::size_t column = first; const std::vector<double>& evidence : columns) {
      for (std::size_t i = 0; i < scored.size(); ++i) scored[i].score += evidence[i];
      by_evidence.emplace(std::reduce(evidence.end() - std::ssize(recent.groups), evidence.end()), column++);
    }
  }
  Drift drift{auc_interval(scored, groups).value(), {}};
  for (const auto& [evidence, column] : by_evidence) {
    if (drift.columns.size() < 3 && evidence > by_evidence.begin()->first / 4)
      drift.columns.push_back(column);
  }
  return drift;
}

}  // namespace saccade
