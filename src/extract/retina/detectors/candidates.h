#pragma once

#include <array>
#include <vector>

#include "extract/retina/detectors/scene.h"
#include "extract/retina/findings.h"

namespace saccade {

/// A spot that may be a lesion.
struct Candidate {
  cv::Point2f at;
  int level = 0;  ///< The level of the pyramid that suits its size.
};

struct Lesion {
  LesionKind kind;
  Candidate spot;
  float area;  ///< In working pixels.
  float probability;
  std::optional<float> diffuse;  ///< The probability that, if a lesion, it is of its kind's diffuse type.
  Look look{};                   ///< Only the default detectors fill in these two.

  [[nodiscard]] float radius() const { return std::sqrt(area / static_cast<float>(CV_PI)); }
  [[nodiscard]] LesionType type() const {
    return diffuse ? type_of(kind, *diffuse >= 0.5F) : LesionType::unknown;
  }
};

/// Joins candidates of one kind of which one holds the other's middle. The likelier stays, with the size and
/// type of the larger if that is at least half as likely. The result is in falling order of probability.
[[nodiscard]] std::vector<Lesion> one_for_each_lesion(std::vector<Lesion> parts);

/// How many candidates to take at each level.
using Quota = std::array<std::size_t, Flat::kScales>;

/// Morphological red candidates: dark spots into which no line fits, whatever its direction. A vessel
/// holds a line; a microaneurysm or a haemorrhage does not.
[[nodiscard]] std::vector<Candidate> dark_spots(const Scene& scene, const Quota& quota);

/// Bright candidates: spots that fall off in every direction, unlike the gap between two vessels.
[[nodiscard]] std::vector<Candidate> bright_spots(const Scene& scene, const Quota& quota);

/// Pixels above `floor` that are the highest within two pixels. Of equals, the first in reading order.
[[nodiscard]] std::vector<cv::Point> local_peaks(const cv::Mat1f& response, float floor);

/// Whether two places are near each other with no dip in contrast between them, so that they are parts of
/// one lesion if of any. `green` is a level of Flat::green.
[[nodiscard]] bool on_one_spot(LesionKind kind, const cv::Mat1f& green, cv::Point2f one, cv::Point2f other);

/// Appends those of `more` that are not on a candidate already kept, so that a lesion has one.
void merge_candidates(std::vector<Candidate>& kept, const std::vector<Candidate>& more);

}  // namespace saccade
