#pragma once

#include <functional>
#include <span>

#include "imaging/analyse/worker.h"

// Both ends of a cluster. What lies between them only carries a Channel's messages; see
// python/saccade/cluster.py.
namespace saccade {

/// Sends "VERSION COUNT" and that many requests through the socket, and calls deliver(index, result) for the
/// results, which come back in order. A photograph that the cluster could not read is tried again here, since
/// a worker may merely lack its folder. Throws Error if the socket closes early.
void analyse_on_cluster(std::span<const PhotoRequest> requests, int socket, const std::string& version,
                        const WorkerOptions& here,
                        const std::function<void(std::size_t, PhotoResult)>& deliver);

/// On a machine of the cluster: answers requests on standard input, a socket, with a worker process.
void relay_photos(const WorkerOptions& options);

}  // namespace saccade
