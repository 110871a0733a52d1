#pragma once

#include <functional>
#include <span>

#include "imaging/analyse/worker.h"

namespace saccade {

/// Analyses all requests on `workers` processes, and calls deliver(index, result) on this thread, in the
/// order of the requests. Few results wait at any time, so memory does not grow with their number.
void analyse_in_order(std::span<const PhotoRequest> requests, const WorkerOptions& options, int workers,
                      const std::function<void(std::size_t, PhotoResult)>& deliver);

}  // namespace saccade
