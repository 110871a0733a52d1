#include <condition_variable>
#include <mutex>
#include <thread>

#include "jobs/worker.h"

namespace saccade {
namespace {

/// Hands out indices, and takes replies back in any order.
class JobQueue {
 public:
  JobQueue(std::size_t count, std::size_t most_ahead) : count_(count), most_ahead_(most_ahead) {}

  std::optional<std::size_t> claim(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, stop, [&] { return claimed_ < taken_ + most_ahead_; });
    if (stop.stop_requested() || claimed_ == count_) return std::nullopt;
    return claimed_++;
  }

  void note_read(std::size_t index, std::uint32_t read) {
    const std::scoped_lock lock(mutex_);
    if (index == taken_) read_ = read;
  }

  void finish(std::size_t index, Replies replies, std::exception_ptr fault = {}) {
    const std::scoped_lock lock(mutex_);
    finished_.emplace(index, std::move(replies));
    if (fault) fault_ = std::move(fault);
    changed_.notify_all();
  }

  Replies take_next(const std::function<void(std::uint32_t)>& tick) {
    std::unique_lock lock(mutex_);
    while (!changed_.wait_for(lock, std::chrono::milliseconds(100),
                              [&] { return fault_ || finished_.contains(taken_); }))
      tick(read_);
    if (fault_) std::rethrow_exception(fault_);
    changed_.notify_all();
    read_ = 0;
    return std::move(finished_.extract(taken_++).mapped());
  }

 private:
  std::size_t count_;
  std::size_t most_ahead_;
  std::size_t claimed_ = 0;
  std::size_t taken_ = 0;
  std::uint32_t read_ = 0;
  std::map<std::size_t, Replies> finished_;
  std::exception_ptr fault_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
};

}  // namespace

void run_in_order(std::span<const PictureJob> jobs, const std::function<Worker()>& hire, std::size_t workers,
                  std::size_t ahead, const Deliver& deliver, const std::function<void(std::uint32_t)>& tick) {
  JobQueue queue(jobs.size(), ahead * workers);
  const auto work = [&](const std::stop_token& stop) {
    try {
      Worker worker = hire();
      while (const auto index = queue.claim(stop)) {
        queue.finish(*index, worker.run(jobs[*index], [&](const Reply& reply) {
          if (stop.stop_requested()) throw Error("the job was given up.");
          queue.note_read(*index, reply.read);
        }));
      }
    } catch (...) {
      queue.finish(jobs.size(), {}, std::current_exception());
    }
  };
  std::vector<std::jthread> threads;  // each only waits on its process
  while (threads.size() < std::min(workers, jobs.size())) threads.emplace_back(work);
  for (std::size_t i = 0; i < jobs.size(); ++i) deliver(queue.take_next(tick));
}

}  // namespace saccade
