#pragma once

#include "imaging/network/network.h"
#include "imaging/retina/description.h"

namespace saccade {

/// Candidates with a row of Describer's for each.
struct Described {
  std::vector<Candidate> candidates;
  Rows rows{Describer::kWidth};
};

/// The default detectors' candidates: about 600 spots of a kind.
[[nodiscard]] Described find_candidates(LesionKind kind, const Scene& scene, const Describer& describer);

/// A cheap first stage, a perceptron on descriptions, which leaves the network only the plausible spots.
class Sieve {
 public:
  Sieve(LesionKind kind, const Weights& weights);

  /// The likeliest first. A few always pass, so that even a healthy eye has its best candidates scored.
  [[nodiscard]] Described sift(const Described& found);

 private:
  RowNetwork network_;
  std::size_t most_;
};

/// The default detector of one kind of lesion: candidates, the sieve, and a network on patches.
class LesionNetwork {
 public:
  LesionNetwork(LesionKind kind, const Weights& sieves, const Weights& networks);

  [[nodiscard]] std::vector<Lesion> find(const Scene& scene, const Describer& describer);

 private:
  LesionKind kind_;
  Sieve sieve_;
  Network body_;  ///< From a patch to a short code.
  Network head_;  ///< From that code and the candidate's context to a logit.
};

}  // namespace saccade
