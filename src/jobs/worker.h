#pragma once

#include <functional>

#include "jobs/context.h"
#include "jobs/messages.h"
#include "jobs/worker_process.h"

namespace saccade {

using Replies = std::vector<Reply>;

/// Runs jobs in a process, which starts on first use and again after a file that killed it.
class Worker {
 public:
  /// `threads` share the frames of one video.
  Worker(const Context& context, const std::string& service, int threads = 1)
      : command_{context.worker, "serve", service, std::to_string(threads)},
        time_limit_(context.time_limit) {}

  /// So that the first job does not wait for the start.
  void warm_up() { process_ = std::make_unique<WorkerProcess>(command_); }

  /// Whatever is wrong with the file is in the last reply. Throws Error if no process can be started.
  [[nodiscard]] Replies run(const PictureJob& job, const std::function<void(const Reply&)>& on_reply = {});

 private:
  std::vector<std::string> command_;
  std::chrono::milliseconds time_limit_;
  std::unique_ptr<WorkerProcess> process_;
};

/// What the replies to a photograph's job say.
[[nodiscard]] Described photograph_in(Replies replies);
/// The views that the replies to a video's job hold, by frame.
[[nodiscard]] std::map<std::uint32_t, std::string> views_in(Replies replies);

/// Hears the replies to each job, in the jobs' order.
using Deliver = std::function<void(Replies)>;

/// Runs the jobs on this many workers, and calls `deliver` on this thread. So that memory does not grow with
/// their number, each worker runs only `ahead` jobs ahead. While it waits, `tick` hears how far the awaited
/// job has read.
void run_in_order(std::span<const PictureJob> jobs, const std::function<Worker()>& hire, std::size_t workers,
                  std::size_t ahead, const Deliver& deliver, const std::function<void(std::uint32_t)>& tick);

}  // namespace saccade
