#pragma once

#include <sys/types.h>
#include <memory>
#include <vector>

#include "jobs/channel.h"

namespace saccade {

/// A process that reads pictures, so that a file which crashes or hangs a decoder costs only itself. Its
/// standard input is a socket, on which it first sends an empty message, or why it cannot work. Use it from
/// one thread, which must outlive it.
class WorkerProcess {
 public:
  /// Waits until it is ready. Throws Error if it cannot be started.
  explicit WorkerProcess(const std::vector<std::string>& command);
  ~WorkerProcess() { stop(); }
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;

  [[nodiscard]] const Channel& channel() const { return *channel_; }

 private:
  void stop() const;

  pid_t process_ = 0;
  std::unique_ptr<Channel> channel_;
};

}  // namespace saccade
