#pragma once

#include <string>
#include <string_view>

#include "core/model/task.h"
#include "imaging/retina/findings.h"

// The models of models/, which are compiled into the library.
namespace saccade {

/// A ModelFiles.
[[nodiscard]] Weights shipped_weights(std::string_view stage);

/// The name holds a hash of the detectors' weights, so features of other detectors cannot be mixed in.
[[nodiscard]] Extractor shipped_extractor(DetectorSet set);

[[nodiscard]] StartingModel shipped_exam_model(DetectorSet set, ReferralLine line);

/// Throws Error if they are none of this version's.
[[nodiscard]] DetectorSet detectors_of(const Extractor& extractor);

/// This version's extractor, if that one is another version of the same detectors.
[[nodiscard]] std::optional<Extractor> successor_of(const Extractor& extractor);

/// A TaskFinder: fundus features start from the shipped model, and all others from nothing.
[[nodiscard]] Task task_for(const Extractor& extractor, ReferralLine line);

/// Of the detectors and the exam model together.
[[nodiscard]] std::string shipped_model_hash(DetectorSet set);

}  // namespace saccade
