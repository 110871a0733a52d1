#include "extract/retina/eye_features.h"

#include <fmt/core.h>
#include <algorithm>
#include <numeric>

#include "extract/retina/twins.h"

namespace saccade {
namespace {

/// Lower than this is all just "no", as for the lesions' logits.
constexpr float kLeastStep = -5;

std::vector<std::size_t> columns_between(
    std::initializer_list<std::pair<std::size_t, std::size_t>> stretches) {
  std::vector<std::size_t> columns;
  for (const auto& [first, last] : stretches) {
    for (std::size_t column = first; column < last; ++column) columns.push_back(column);
  }
  return columns;
}

const std::vector<std::size_t>& eye_columns() {
  static const auto columns = columns_between({{kPaperFeatures, kResolutionColumn},
                                               {kSoftColumn, kFirstLookColumn},
                                               {kFirstStepColumn, kFirstEmbeddingColumn}});
  return columns;
}

std::vector<float> with_network(std::span<const PhotoEvidence> photographs) {
  std::vector<float> row = lesion_features(DetectorSet::standard, photographs);
  row.resize(kFirstEmbeddingColumn, kLeastStep);
  std::array<double, kEmbeddingWidth> sum{};
  double seen = 0;
  for (const PhotoEvidence& photograph : photographs) {
    if (photograph.steps.empty()) continue;
    std::ranges::transform(photograph.steps, std::span(row).last(kSteps), &row[kFirstStepColumn],
                           std::ranges::max);
    std::ranges::transform(photograph.embedding, sum, sum.begin(), std::plus());
    seen += 1;
  }
  temper_network(row);
  for (const double value : sum) row.push_back(static_cast<float>(value / std::max(seen, 1.0)));
  return row;
}

}  // namespace

std::vector<std::string> exam_feature_names(DetectorSet set) {
  std::vector<std::string> names = lesion_feature_names(set);
  if (set != DetectorSet::standard) return names;
  names.insert(names.end(), {"network_mild", "network_moderate", "network_severe", "network_proliferative"});
  for (std::size_t j = 1; j <= kEmbeddingWidth; ++j) names.push_back(fmt::format("embedding_{}", j));
  names.emplace_back("eyes_named");
  for (const std::string_view eye : kEyeNames) {
    const std::string prefix = fmt::format("{}_eye_", eye.empty() ? "unknown" : eye);
    names.push_back(prefix + "seen");
    for (const std::size_t column : eye_columns()) names.push_back(prefix + names[column]);
  }
  return names;
}

std::vector<float> exam_features(DetectorSet set, std::span<const EyePhotograph> photographs) {
  std::vector<PhotoEvidence> all(photographs.size());
  std::ranges::transform(photographs, all.begin(), &EyePhotograph::evidence);
  if (set != DetectorSet::standard) return lesion_features(set, all);
  drop_twins(all);
  std::vector<float> row = with_network(all);
  row.push_back(std::ranges::any_of(photographs, &std::string::empty, &EyePhotograph::named) ? 0 : 1);
  for (const std::string_view eye : kEyeNames) {
    std::vector<PhotoEvidence> own;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (photographs[i].eye() == eye && !all[i].steps.empty()) own.push_back(all[i]);
    }
    const std::vector<float> alone = own.empty() ? std::vector<float>(kEyesNamedColumn) : with_network(own);
    row.push_back(own.empty() ? 0 : 1);
    for (const std::size_t column : eye_columns()) row.push_back(alone[column]);
  }
  return row;
}

std::vector<float> row_of_eye(std::span<const float> row, std::size_t eye) {
  std::size_t own = kEyesNamedColumn + 1 + eye * (1 + eye_columns().size());
  if (row[own] == 0) return {};
  std::vector<float> alone(row.begin(), row.end());
  for (const std::size_t column : eye_columns()) alone[column] = std::min(row[column], row[++own]);
  return alone;
}

const std::vector<std::size_t>& learned_columns() {
  static const auto columns =
      columns_between({{kPaperFeatures, kFirstLookColumn}, {kFirstStepColumn, kEyesNamedColumn}});
  return columns;
}

}  // namespace saccade
