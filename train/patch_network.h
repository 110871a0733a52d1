#pragma once

#include "extract/retina/detectors/description.h"
#include "extract/retina/detectors/patch.h"
#include "train/fit_network.h"

namespace saccade {

struct PatchExample {
  /// In the order of the network's outputs.
  enum Class { kNone, kSharp, kDiffuse };

  Patch patch;
  std::array<float, MarkDescriber::kContextWidth> context;
  Class truth;
  float sieve_logit;
};

/// The examples of one kind of lesion, by where they come from.
struct PatchExamples {
  std::vector<const PatchExample*> diseased;  ///< All candidates of diseased eyes.
  std::vector<const PatchExample*> grafted;   ///< Lesions that were pasted into healthy eyes.
  std::vector<const PatchExample*> healthy;   ///< The other candidates of those.
};

/// Fits the body and head that LesionNetwork runs.
[[nodiscard]] Fitted fit_patch_network(LesionKind kind, const PatchExamples& examples, int steps,
                                       std::uint64_t seed);

}  // namespace saccade
