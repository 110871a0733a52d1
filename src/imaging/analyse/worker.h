#pragma once

#include <sys/types.h>

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "imaging/analyse/channel.h"

namespace saccade {

struct WorkerOptions {
  /// A program that calls serve_photos(), and its arguments.
  std::vector<std::string> command;
  std::chrono::milliseconds time_limit = std::chrono::seconds(60);  ///< For one photograph.
};

/// A process that analyses photographs, so that a file which crashes or hangs a decoder costs only itself.
/// The process starts on first use and again after such a file. Use it from one thread, which must outlive
/// it.
class Worker {
 public:
  explicit Worker(WorkerOptions options) : options_(std::move(options)) {}
  ~Worker() { stop(); }
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  /// Throws Error only if no process can be started.
  [[nodiscard]] PhotoResult analyse(const PhotoRequest& request);

 private:
  void start();
  void stop();

  WorkerOptions options_;
  pid_t process_ = 0;
  std::unique_ptr<Channel> channel_;
};

/// The other side: answers requests on standard input, a socket, until that closes.
void serve_photos(DetectorSet set);

}  // namespace saccade
