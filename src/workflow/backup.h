#pragma once

#include <filesystem>

#include "base/notice.h"
#include "study/store/store.h"

namespace saccade {

/// Copies the study to `file`, and the photographs that it keeps to the folder beside that. The copy is
/// itself a study. An earlier backup of the same study is brought up to date, and any other file is refused.
void back_up(Store& store, const std::filesystem::path& file, Observer& observer);

}  // namespace saccade
