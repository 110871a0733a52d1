#pragma once

#include "extract/extractor.h"
#include "extract/retina/findings.h"

namespace saccade {

// The models of models/, which are compiled into the library, and the extractors that they make.

/// A ModelFiles.
[[nodiscard]] Weights shipped_weights(std::string_view stage);
[[nodiscard]] StartingModel shipped_exam_model(DetectorSet set, const Question& question);

[[nodiscard]] const Extractor& retina_extractor();
[[nodiscard]] const Extractor& classic_extractor();

}  // namespace saccade
