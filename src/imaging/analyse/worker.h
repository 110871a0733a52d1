#pragma once

#include "imaging/analyse/worker_process.h"

namespace saccade {

/// Analyses photographs in a process, which starts on first use and again after a file that killed it.
class Worker {
 public:
  explicit Worker(WorkerOptions options) : options_(std::move(options)) {}

  /// Throws Error only if no process can be started.
  [[nodiscard]] PhotoResult analyse(const PhotoRequest& request);

 private:
  WorkerOptions options_;
  std::optional<WorkerProcess> process_;
};

/// The other side: answers requests on standard input, a socket, until that closes.
void serve_photos(DetectorSet set);

}  // namespace saccade
