#pragma once

#include "jobs/worker.h"

namespace saccade {

// Both ends of a cluster. What lies between them only carries a Channel's messages; see
// python/saccade/cluster.py.

/// Sends "SERVICE COUNT" and that many jobs through the context's socket; their replies come back in order. A
/// file that the cluster could not read is tried again here, since a worker may merely lack its folder.
/// Throws Error if the socket closes early.
void run_on_cluster(std::span<const PictureJob> jobs, const std::string& service, const Context& context,
                    const Deliver& deliver);

/// On a machine of the cluster: reads jobs from standard input, a socket, to its end, and then answers them.
void relay_jobs(const std::string& service, const Context& context);

}  // namespace saccade
