#pragma once

#include "core/study/study.h"
#include "imaging/analyse/exam.h"

// A study whose features are from other detectors than it is to have.
namespace saccade {

/// Analyses the study's photographs with this extractor, resumably, and shows the progress. The study's
/// features stay as they are until replace_features().
[[nodiscard]] std::vector<Exam> analyse_study_again(Study& study, const Extractor& extractor, int threads);

/// This version's extractor, if the study was made with another version of the same detectors.
[[nodiscard]] std::optional<Extractor> renewed_extractor(Study& study);

/// If there is one, computes the features again and refits the model; the grades stay. Throws Error, and
/// leaves the features alone, if a photograph is not at hand or a model is pinned.
void renew_features(Study& study);

}  // namespace saccade
