#pragma once

#include <sys/types.h>

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "imaging/analyse/channel.h"

namespace saccade {

struct WorkerOptions {
  /// A program that calls serve_photos() or serve_videos(), and its arguments.
  std::vector<std::string> command;
  std::chrono::milliseconds time_limit = std::chrono::seconds(60);  ///< For one photograph, or a few frames.
};

/// A process that reads pictures, so that a file which crashes or hangs a decoder costs only itself. Use it
/// from one thread, which must outlive it.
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

/// The other side. When it can serve, it sends an empty message on its standard input, which is a socket.
void become_worker();

}  // namespace saccade
