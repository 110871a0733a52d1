#pragma once

#include <functional>

#include "jobs/messages.h"

namespace saccade {

/// Draws a result's page, and wraps it as DICOM. The job's `record` is the result's JSON, with `headline`,
/// `lines`, `small_print`, `legend` and `uid_seed`, and with `panels`, each of which has a `title`, `lines`
/// and a photograph's `path`.
[[nodiscard]] Reply answer_record(const PictureJob& job,
                                  const std::function<Reply(const PictureJob&)>& describe);

}  // namespace saccade
