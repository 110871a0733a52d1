#pragma once

#include <chrono>
#include <filesystem>
#include <optional>

#include "base/notice.h"

namespace saccade {

/// Who hears of a job, and where its pictures are read.
struct Context {
  Observer& observer;
  std::filesystem::path worker;  ///< The program saccade-worker. A bare name is looked for on the PATH.
  int threads = 1;
  std::optional<int> cluster;                                       ///< A socket: see cluster.h.
  std::chrono::milliseconds time_limit = std::chrono::seconds(60);  ///< For one photograph, or a few frames.
};

}  // namespace saccade
