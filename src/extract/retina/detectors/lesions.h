#pragma once

#include "extract/pixels/network.h"
#include "extract/retina/detectors/description.h"
#include "extract/retina/detectors/model_files.h"
#include "extract/retina/detectors/patch.h"

namespace saccade {

/// Candidates with a row of MarkDescriber's for each.
struct DescribedSpots {
  std::vector<Candidate> candidates;
  Rows rows{MarkDescriber::kWidth};
  std::vector<float> logits;  ///< The sieve's, once it has seen them.
};

/// The default detectors' candidates: about 600 spots of a kind.
[[nodiscard]] DescribedSpots find_candidates(LesionKind kind, const Scene& scene,
                                             const MarkDescriber& describer);

/// A cheap first stage, a perceptron on descriptions, which leaves the network only the plausible spots.
class Sieve {
 public:
  Sieve(LesionKind kind, const ModelFiles& models);

  /// The likeliest first. A few always pass, so that even a healthy eye has its best candidates scored.
  [[nodiscard]] DescribedSpots sift(const DescribedSpots& found);

 private:
  Network network_;
  std::size_t most_;
};

/// How much care LesionNetwork takes.
struct Scrutiny {
  std::size_t best = 0;   ///< So many of the likeliest candidates, which decide an exam, are seen again
  unsigned poses = 1;     ///< in the first few poses of their patches, and the logits are averaged.
  float sieve_share = 0;  ///< The sieve's part in a logit. It is the weaker, but errs in other ways.
  float size_weight = 0;  ///< Of the log of a lesion's area, in the logit that it is diffuse.
};

/// The default detector of one kind of lesion: candidates, the sieve, and a network on patches.
class LesionNetwork {
 public:
  LesionNetwork(LesionKind kind, Sieve sieve, std::string_view onnx, Scrutiny scrutiny)
      : kind_(kind), scrutiny_(scrutiny), sieve_(std::move(sieve)), network_(onnx) {}

  /// A large lesion may come in several parts.
  [[nodiscard]] std::vector<Lesion> find(const Scene& scene, const MarkDescriber& describer);

 private:
  struct Sight {
    std::size_t candidate;
    unsigned pose;
  };

  /// For each sight, the logits of no lesion, a sharp one and a diffuse one.
  [[nodiscard]] Tensor run(const DescribedSpots& kept, const PatchCutter& cutter,
                           std::span<const Sight> sights);

  LesionKind kind_;
  Scrutiny scrutiny_;
  Sieve sieve_;
  Network network_;  ///< From a patch and the candidate's context to the logits.
};

}  // namespace saccade
