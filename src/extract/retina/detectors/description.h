#pragma once

#include <span>

#include "base/rows.h"
#include "extract/retina/detectors/candidates.h"

namespace saccade {

/// Describes candidates by their place, shape, contrast, colour and nearness to vessels.
class MarkDescriber {
 public:
  static constexpr std::size_t kWidth = 56;
  /// The first columns say where the candidate is and in what kind of photograph, not what it looks like.
  static constexpr std::size_t kContextWidth = 8;

  explicit MarkDescriber(const Scene& scene);

  [[nodiscard]] Rows describe(LesionKind kind, std::span<const Candidate> candidates) const;

  /// The area inside the half-contrast outline, in working pixels.
  [[nodiscard]] static float area(std::span<const float> description);
  [[nodiscard]] static Look look(std::span<const float> description);

 private:
  void describe_one(LesionKind kind, const Candidate& candidate, std::vector<float>& row) const;

  const Scene& scene_;
  cv::Mat1f texture_;
  cv::Mat1f vessel_density_;
  cv::Mat1f rim_distance_;
  float usual_green_;
};

}  // namespace saccade
