#pragma once

#include "core/study/intake.h"
#include "imaging/analyse/inputs.h"
#include "imaging/analyse/pipeline.h"

// Exams in a study: photographs are analysed once, and known by their content from then on.
namespace saccade {

[[nodiscard]] StoredCase stored_form(const Exam& exam, const std::string& extractor);

/// Hashes the files, and gives each photograph the analysis that the study has of it, if any. An exam whose
/// files were moved, so that it would get a new id from their paths, keeps the id that it has. Returns how
/// many did.
std::size_t recognise_photos(Study& study, Inputs& inputs);

/// Points the study at those of these photographs that it has lost. It needs no features.
void follow_moved_photos(Study& study, Inputs inputs);

/// Analyses the other photographs and stores the exams, committing about once a second. If an id is taken by
/// another exam, throws Error before anything is stored.
[[nodiscard]] IntakeCounts add_exams(Study& study, Inputs& inputs, const PipelineOptions& options,
                                     const std::string& grader, const PhotoObserver& observe);

/// The study's exams, with those analyses that `extractor` made. Throws Error if a case has no photographs,
/// or if a file that is still to be analysed has moved or changed.
[[nodiscard]] std::vector<Exam> exams_to_analyse_again(Study& study, const Extractor& extractor);

/// Analyses them, keeping each analysis as it comes. The features stay the old ones until
/// replace_features(), so an interruption loses nothing and changes nothing.
void analyse_again(Study& study, std::span<Exam> exams, const Extractor& extractor,
                   const PipelineOptions& options, const PhotoObserver& observe);
void replace_features(Study& study, std::span<const Exam> exams, const Extractor& extractor);

}  // namespace saccade
