#pragma once

#include "jobs/channel.h"

namespace saccade {

/// Says that it is ready, and answers jobs until the channel closes. Throws Error if it has no such service.
void serve_jobs(const std::string& service, int threads, const Channel& channel);

}  // namespace saccade
