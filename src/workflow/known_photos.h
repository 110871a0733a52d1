#pragma once

#include "jobs/pipeline.h"
#include "sources/inputs.h"
#include "study/store/store.h"

namespace saccade {

void hash_files(Inputs& inputs);

/// An exam that has the id of one on another date is a new visit, and gets its date as a suffix.
void name_new_visit(Store& store, Case& exam);

// Photographs are analysed once, and a study knows them by their content from then on.

/// Hashes the files, and gives each photograph the description that the study has of it, if any. An exam
/// whose files were moved, so that it would get a new id from their paths, keeps the id that it has. Returns
/// how many did.
std::size_t recognise_photos(Store& store, Inputs& inputs);

/// Gives each exam those photographs of the study's exam of its id that it lacks, if the two are surely one.
void complete_exams(Store& store, std::span<Case> exams);

/// Requires described photographs. If the study has the exam's id for another exam, the id must not lead a
/// grade there: one that came from a path gets a suffix from the pictures, and for any other this returns
/// false.
bool tell_apart(Store& store, Case& exam);

/// Gives a described exam the id under which the study has these very pictures, if that differs for a good
/// reason.
void adopt_known_id(Store& store, Case& exam);

/// Points the study at those of these photographs that it has lost. It needs no features.
void follow_moved_photos(Store& store, Inputs inputs);

/// Hands `keep` the exams that are newly finished, about once a second and at the end.
void analyse_in_steps(Pipeline& pipeline, std::span<Case> exams,
                      const std::function<void(std::span<const Case>)>& keep);

}  // namespace saccade
