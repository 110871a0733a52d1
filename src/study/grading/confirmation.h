#pragma once

#include "cases/verdict.h"
#include "study/store/store.h"

namespace saccade {

/// One physician alone does not clear what the model calls urgent, where the study has an account of another
/// who could confirm that. `decision` is the opinion with the case's grade in its place, and becomes urgent
/// again. Returns whether it did.
bool hold_for_second_grader(Store& store, std::int64_t case_number, const Verdict& opinion,
                            Verdict& decision);

}  // namespace saccade
