#pragma once

#include "study/store/store.h"

namespace saccade {

/// Erases the cases, their grades and every model that saw them, and rewrites the file. A video's name stands
/// for all its frames. Returns how many went. Throws Errors, with nothing erased, if the study lacks one.
std::size_t remove_cases(Store& store, std::span<const std::string> names);

}  // namespace saccade
