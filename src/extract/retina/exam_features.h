#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "extract/retina/dust.h"
#include "extract/retina/findings.h"

namespace saccade {

/// All that the exam features need of one photograph's candidates of one kind, in constant space.
struct LesionTally {
  /// The paper's "probability higher than 0", for classifiers that never give exactly 0.
  static constexpr float kLeastCounted = 0.05F;

  float count = 0;
  float sum = 0;
  float sum_of_squares = 0;
  float area_load = 0;
  std::array<float, 4> counts{};  ///< By quarter of probability.
  std::array<float, 4> areas{};
  std::array<float, 16> best{};  ///< The highest probabilities, highest first.

  void add(float probability, float area);
};

/// A candidate, with its place in shares of the field's width.
struct Mark {
  float probability = 0;
  float x = -1;
  float y = -1;
  float diffuse = 0;     ///< As in Lesion.
  bool macular = false;  ///< It lies within one disc diameter of the fovea.
};

/// How many of an exam's likeliest marks its row lists, by LesionKind.
constexpr std::array<std::size_t, 2> kListedMarks{16, 8};

/// How many a photograph's evidence keeps: more, since some may turn out to be dust.
constexpr std::size_t kKeptMarks = 32;

struct PhotoEvidence {
  float quality = 0;
  float resolution = 1;
  std::array<LesionTally, 2> lesions;  ///< By LesionKind.

  std::string eye;  ///< "left" or "right", if the landmarks leave no doubt.
  Macula macula = Macula::shown;
  std::vector<float> disc;  ///< Its x and y as in Mark, if it was seen.

  // The rest is for the default detectors.
  std::array<std::vector<Mark>, 2> marks;  ///< The likeliest first.
  float soft_exudate = 0;                  ///< The probability of the likeliest.
  float macular_exudate = 0;               ///< Of the second likeliest hard exudate near the fovea.
  float red_odds = 0;                      ///< Summed over the red marks.
  Look red_look{};                         ///< Their mean, weighted by those odds.
  /// The whole-eye network's logits that the grade is at least 1, 2, 3 and 4; empty if there is no retina.
  std::vector<float> steps;
  std::vector<float> embedding;
};

/// The first features of all sets are Table 1 of Sánchez et al. (2010), in its order.
constexpr std::size_t kPaperFeatures = 27;
/// The default set goes on with the logit of the candidates at these ranks, red and then bright, each the
/// highest over the exam's photographs. Then come the lowest resolution, two kinds of exudate, the
/// look of the red marks, and the lists of marks.
constexpr std::array<std::size_t, 5> kRanks{1, 2, 4, 8, 16};

constexpr std::size_t kResolutionColumn = kPaperFeatures + 2 * kRanks.size();
constexpr std::size_t kSoftColumn = kResolutionColumn + 1;
constexpr std::size_t kMacularColumn = kSoftColumn + 1;
constexpr std::size_t kFirstLookColumn = kMacularColumn + 1;
constexpr std::size_t kFirstMarkColumn = kFirstLookColumn + kLookNames.size();

/// What the lesion detectors give. The standard set goes on with the columns of eye_features.h.
[[nodiscard]] std::vector<std::string> lesion_feature_names(DetectorSet set);

/// Where the default set's rows list their marks.
[[nodiscard]] std::vector<MarkColumns> exam_mark_columns();

/// Requires at least one photograph. Their order does not matter.
[[nodiscard]] std::vector<float> lesion_features(DetectorSet set, std::span<const PhotoEvidence> photographs);

}  // namespace saccade
