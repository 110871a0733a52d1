#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "extract/retina/detectors/retina.h"
#include "extract/retina/findings.h"

namespace saccade {

/// A training photograph and all that is known of it, in working pixels.
struct DataSet {
  std::string name;
  Retina retina;
  cv::Mat3b extended;  ///< Its colour, carried on smoothly past the rim so that blurs do not darken there.
  std::optional<int> grade;
  std::optional<cv::Point2f> disc;
  std::optional<cv::Point2f> fovea;
  cv::Mat1f vessels;  ///< The share of each pixel that is vessel; may be empty.
  std::array<cv::Mat1f, 2>
      lesion_gap;  ///< The distance to the nearest lesion of each kind; empty if healthy or not known.
  std::array<cv::Mat1b, 2> diffuse;  ///< Beside it: set on and round haemorrhages, and soft exudates.

  /// Sets those two from masks of the sharp and the diffuse lesions of a kind.
  void mark_lesions(LesionKind kind, const cv::Mat1b& sharp_mask, const cv::Mat1b& diffuse_mask);
};

/// The photographs that shipped models may learn from, split by eye so that none both trains a detector and
/// is scored by the exam model.
struct TrainingData {
  std::vector<DataSet> with_lesions;    ///< idrid-lesions/train
  std::vector<DataSet> healthy;         ///< hrf without DR, and some healthy eyes of idrid-graded
  std::vector<DataSet> with_vessels;    ///< hrf
  std::vector<DataSet> with_landmarks;  ///< idrid-graded eyes that are in one of the first two
  std::vector<DataSet> exams;           ///< the rest of idrid-graded

  // The default lesion networks gain from more eyes, so for them `healthy` and `exams` are dealt anew.
  std::vector<DataSet> hosts;     ///< Healthy eyes: most of hrf's and of idrid-graded's
  std::vector<DataSet> unmasked;  ///< Diseased eyes without masks: hrf's and most of idrid-graded's
};

/// `masks`, if given, is the path of its lesion masks up to their endings, such as "_MA.png".
[[nodiscard]] DataSet load_photograph(const std::filesystem::path& photo, const std::string& masks = "");

[[nodiscard]] TrainingData load_training_data(const std::filesystem::path& folder);

/// The names of the eyes in idrid-graded that are in none of `with_landmarks`, `hosts` and `unmasked`.
[[nodiscard]] std::set<std::string> held_out_eyes(const std::filesystem::path& graded_folder);

/// Whether an eye of idrid-graded trains the detectors: those with lesion masks, and three healthy eyes in
/// eight. `healthy_before` counts the grade 0 rows above it in exams.csv.
[[nodiscard]] constexpr bool trains_detectors(bool in_lesion_train, int grade, int healthy_before) {
  return in_lesion_train || (grade == 0 && healthy_before * 3 % 8 < 3);
}

/// Whether one of the other eyes is kept from the default lesion networks too: a half of the healthy ones and
/// a third of the diseased. `alike_before` counts the earlier ones that are as healthy or diseased as it is.
[[nodiscard]] constexpr bool is_held_out(int grade, int alike_before) {
  return alike_before % (grade == 0 ? 2 : 3) == 0;
}

/// Likewise for an eye of hrf without DR, by the number that its name starts with.
[[nodiscard]] constexpr bool is_held_out_of_hrf(int number) { return number % 4 == 1; }

}  // namespace saccade
