#pragma once

#include "imaging/analyse/pipeline.h"

namespace saccade {

/// Calls deliver(index, result) for each request, in order. Results come from the journal if the file has not
/// changed since, and otherwise from the workers or the cluster.
void analyse_or_recall(std::span<const PhotoRequest> requests, const PipelineOptions& options,
                       const std::function<void(std::size_t, const PhotoResult&)>& deliver);

}  // namespace saccade
