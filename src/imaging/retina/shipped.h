#pragma once

#include <string>
#include <string_view>

#include "core/model/model.h"
#include "core/table/feature_table.h"
#include "imaging/retina/findings.h"

// The models of models/, which are compiled into the library.
namespace saccade {

/// A ModelFiles.
[[nodiscard]] Weights shipped_weights(std::string_view stage);

/// The name holds a hash of the detectors' weights, so features of other detectors cannot be mixed in.
[[nodiscard]] Extractor shipped_extractor(DetectorSet set);

[[nodiscard]] Model shipped_exam_model(DetectorSet set, ReferralLine line);

/// Of the detectors and the exam model together.
[[nodiscard]] std::string shipped_model_hash(DetectorSet set);

}  // namespace saccade
