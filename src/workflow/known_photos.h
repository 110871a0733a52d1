#pragma once

#include "jobs/pipeline.h"
#include "sources/inputs.h"
#include "study/store/store.h"

namespace saccade {

// Photographs are analysed once, and a study knows them by their content from then on.

/// Hashes the files, and gives each photograph the description that the study has of it, if any. An exam
/// whose files were moved, so that it would get a new id from their paths, keeps the id that it has. Returns
/// how many did.
std::size_t recognise_photos(Store& store, Inputs& inputs);

/// Points the study at those of these photographs that it has lost. It needs no features.
void follow_moved_photos(Store& store, Inputs inputs);

/// Hands `keep` the exams that are newly finished, about once a second and at the end.
void analyse_in_steps(Pipeline& pipeline, std::span<Case> exams,
                      const std::function<void(std::span<const Case>)>& keep);

}  // namespace saccade
