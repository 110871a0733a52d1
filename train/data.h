#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "imaging/retina/findings.h"
#include "imaging/retina/retina.h"

namespace saccade {

/// A training photograph and all that is known of it, in working pixels.
struct Source {
  std::string name;
  Retina retina;
  cv::Mat3b extended;  ///< Its colour, carried on smoothly past the rim so that blurs do not darken there.
  std::optional<int> grade;
  std::optional<cv::Point2f> disc;
  std::optional<cv::Point2f> fovea;
  cv::Mat1f vessels;  ///< The share of each pixel that is vessel; may be empty.
  std::array<cv::Mat1f, 2>
      lesion_gap;  ///< The distance to the nearest lesion of each kind; empty if healthy.
};

/// The photographs that shipped models may learn from, split by eye so that none both trains a detector and
/// is scored by the exam model.
struct TrainingData {
  std::vector<Source> with_lesions;    ///< idrid-lesions/train
  std::vector<Source> healthy;         ///< hrf without DR, and some healthy eyes of idrid-graded
  std::vector<Source> with_vessels;    ///< hrf
  std::vector<Source> with_landmarks;  ///< idrid-graded eyes that are in one of the first two
  std::vector<Source> exams;           ///< the rest of idrid-graded
};

[[nodiscard]] TrainingData load_training_data(const std::filesystem::path& folder);

/// Whether an eye of idrid-graded trains the detectors: those with lesion masks, and three healthy eyes in
/// eight. `healthy_before` counts the grade 0 rows above it in exams.csv.
[[nodiscard]] constexpr bool trains_detectors(bool in_lesion_train, int grade, int healthy_before) {
  return in_lesion_train || (grade == 0 && healthy_before * 3 % 8 < 3);
}

}  // namespace saccade
