#pragma once

#include "app/cli/commands.h"
#include "imaging/analyse/inputs.h"
#include "imaging/analyse/pipeline.h"

// The steps that `screen` and `features` share, with what they tell the user.
namespace saccade {

/// This program as its own worker.
[[nodiscard]] WorkerOptions own_worker(DetectorSet detectors);

/// Gathers the inputs, and says how photographs were grouped and which files were passed over.
[[nodiscard]] Inputs gather(const BatchOptions& options);

/// Throws Error if writing `output` would replace an input or one of its photographs.
void refuse_to_overwrite(const std::filesystem::path& output, const BatchOptions& options,
                         const Inputs& inputs);

/// Analyses the exams under a progress bar, naming each unreadable file and each repeated picture.
ExitStatus analyse(Inputs& inputs, const BatchOptions& options, const Wanted& wanted,
                   const PhotoObserver& observe);

}  // namespace saccade
