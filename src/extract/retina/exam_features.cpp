#include "extract/retina/exam_features.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "learn/learners/odds.h"

namespace saccade {
namespace {

/// Lower than this is all just "no lesion". Otherwise an eye with no trace of exudate would earn so much
/// credit that it outweighed plain microaneurysms.
constexpr std::array<double, 2> kLeastLogit{-2, 0};  // by LesionKind

double floored_logit(LesionKind kind, double probability) {
  return std::max(kLeastLogit[kind], logit(probability));
}

/// One kind of lesion over all of an exam's photographs.
class ExamLesions {
 public:
  ExamLesions(std::span<const PhotoEvidence> photographs, LesionKind kind)
      : photographs_(photographs), kind_(kind) {}

  template <typename Read>
  [[nodiscard]] double total(Read read) const {
    double sum = 0;
    for (const PhotoEvidence& photograph : photographs_) sum += std::invoke(read, photograph.lesions[kind_]);
    return sum;
  }

  [[nodiscard]] double at_rank(std::size_t rank) const {
    float highest = 0;
    for (const PhotoEvidence& photograph : photographs_) {
      highest = std::max(highest, photograph.lesions[kind_].best[rank - 1]);
    }
    return highest;
  }

  /// Features 2, 4, 6, 8 and 10 for red lesions; the next one after each for bright ones.
  [[nodiscard]] std::array<double, 5> summaries() const {
    const double count = std::max(1.0, total(&LesionTally::count));
    const double mean = total(&LesionTally::sum) / count;
    const double variance = total(&LesionTally::sum_of_squares) / count - mean * mean;
    return {total(&LesionTally::sum), at_rank(1), total(&LesionTally::area_load), mean,
            std::sqrt(std::max(0.0, variance))};
  }

 private:
  std::span<const PhotoEvidence> photographs_;
  LesionKind kind_;
};

void add_look(std::span<const PhotoEvidence> photographs, std::vector<double>& features) {
  double odds = 1e-9;
  std::array<double, kLookNames.size()> sum{};
  for (const PhotoEvidence& photograph : photographs) {
    odds += photograph.red_odds;
    for (std::size_t j = 0; j < sum.size(); ++j)
      sum[j] += static_cast<double>(photograph.red_odds) * photograph.red_look[j];
  }
  for (const double weighted : sum) features.push_back(weighted / odds);
}

void add_marks(std::span<const PhotoEvidence> photographs, LesionKind kind, std::vector<double>& features) {
  std::vector<Mark> marks;
  for (const PhotoEvidence& photograph : photographs)
    marks.insert(marks.end(), photograph.marks[kind].begin(), photograph.marks[kind].end());
  std::ranges::sort(marks, std::greater(),
                    [](const Mark& mark) { return std::tuple(mark.probability, mark.x, mark.y); });
  marks.resize(kListedMarks[kind]);
  for (const Mark& mark : marks)
    features.insert(features.end(), {floored_logit(kind, mark.probability), mark.x, mark.y});
}

}  // namespace

void LesionTally::add(float probability, float area) {
  if (probability > best.back()) {
    best.back() = probability;
    std::ranges::sort(best, std::greater());
  }
  if (probability < kLeastCounted) return;
  count += 1;
  sum += probability;
  sum_of_squares += probability * probability;
  area_load += probability * area;
  const std::size_t quarter = std::min<std::size_t>(3, static_cast<std::size_t>(4 * probability));
  counts[quarter] += 1;
  areas[quarter] += area;
}

std::vector<std::string> lesion_feature_names(DetectorSet set) {
  std::vector<std::string> names{"quality"};
  for (const char* summary : {"sum", "max", "load", "mean", "sd"}) {
    for (const auto kind : kLesionNames) names.push_back(fmt::format("{}_{}", kind, summary));
  }
  for (const char* histogram : {"count", "area"}) {
    for (const auto kind : kLesionNames) {
      for (int quarter = 1; quarter <= 4; ++quarter)
        names.push_back(fmt::format("{}_{}_{}", kind, histogram, quarter));
    }
  }
  if (set == DetectorSet::classic) return names;
  for (const auto kind : kLesionNames) {
    for (const std::size_t rank : kRanks) names.push_back(fmt::format("{}_rank_{}", kind, rank));
  }
  names.insert(names.end(), {"resolution", "soft_exudate", "macular_exudate"});
  for (const auto measure : kLookNames) names.push_back(fmt::format("red_look_{}", measure));
  for (const LesionKind kind : kLesionKinds) {
    for (std::size_t mark = 1; mark <= kListedMarks[kind]; ++mark) {
      for (const char* part : {"logit", "x", "y"})
        names.push_back(fmt::format("{}_mark_{}_{}", kLesionNames[kind], mark, part));
    }
  }
  return names;
}

std::vector<MarkColumns> exam_mark_columns() {
  std::vector<MarkColumns> lists;
  std::size_t first = kFirstMarkColumn;
  std::size_t ranked = kPaperFeatures;
  for (const LesionKind kind : kLesionKinds) {
    lists.push_back({first, kListedMarks[kind], {}});
    for (const std::size_t rank : kRanks) lists.back().bounded.push_back({ranked++, rank});
    first += kListedMarks[kind] * MarkColumns::kWidth;
  }
  lists[kBright].bounded.insert(lists[kBright].bounded.end(), {{kSoftColumn, 1}, {kMacularColumn, 2}});
  return lists;
}

std::vector<float> lesion_features(DetectorSet set, std::span<const PhotoEvidence> photographs) {
  const std::array kinds{ExamLesions(photographs, kRed), ExamLesions(photographs, kBright)};
  // The paper prints (max - min) / 2, which is zero for every exam of one photograph.
  const auto [worst, best] = std::ranges::minmax(photographs, {}, &PhotoEvidence::quality);
  std::vector<double> features{(best.quality + worst.quality) / 2};
  for (std::size_t i = 0; i < 5; ++i) {
    for (const ExamLesions& kind : kinds) features.push_back(kind.summaries()[i]);
  }
  for (const auto histogram : {&LesionTally::counts, &LesionTally::areas}) {
    for (const ExamLesions& kind : kinds) {
      for (std::size_t quarter = 0; quarter < 4; ++quarter) {
        features.push_back(kind.total([&](const LesionTally& tally) { return (tally.*histogram)[quarter]; }));
      }
    }
  }
  if (set != DetectorSet::classic) {
    for (const LesionKind kind : kLesionKinds) {
      for (const std::size_t rank : kRanks)
        features.push_back(floored_logit(kind, kinds[kind].at_rank(rank)));
    }
    features.push_back(std::ranges::min(photographs, {}, &PhotoEvidence::resolution).resolution);
    for (const auto exudate : {&PhotoEvidence::soft_exudate, &PhotoEvidence::macular_exudate})
      features.push_back(floored_logit(kBright, std::ranges::max(photographs, {}, exudate).*exudate));
    add_look(photographs, features);
    for (const LesionKind kind : kLesionKinds) add_marks(photographs, kind, features);
  }
  return {features.begin(), features.end()};
}

}  // namespace saccade
