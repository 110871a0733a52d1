#include "imaging/analyse/worker_pool.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace saccade {
namespace {

/// Hands out indices, and takes results back in any order.
class Queue {
 public:
  Queue(std::size_t count, std::size_t most_ahead) : count_(count), most_ahead_(most_ahead) {}

  std::optional<std::size_t> claim(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, stop, [&] { return claimed_ < taken_ + most_ahead_; });
    if (stop.stop_requested() || claimed_ == count_) return std::nullopt;
    return claimed_++;
  }

  void finish(std::size_t index, PhotoResult result) {
    const std::scoped_lock lock(mutex_);
    finished_.emplace(index, std::move(result));
    changed_.notify_all();
  }

  void fail(std::exception_ptr fault) {
    const std::scoped_lock lock(mutex_);
    fault_ = std::move(fault);
    changed_.notify_all();
  }

  PhotoResult take_next() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return fault_ || finished_.contains(taken_); });
    if (fault_) std::rethrow_exception(fault_);
    changed_.notify_all();
    return std::move(finished_.extract(taken_++).mapped());
  }

 private:
  std::size_t count_;
  std::size_t most_ahead_;
  std::size_t claimed_ = 0;
  std::size_t taken_ = 0;
  std::map<std::size_t, PhotoResult> finished_;
  std::exception_ptr fault_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
};

}  // namespace

void analyse_in_order(std::span<const PhotoRequest> requests, const WorkerOptions& options, int workers,
                      const std::function<void(std::size_t, PhotoResult)>& deliver) {
  const std::size_t thread_count = std::min<std::size_t>(std::max(workers, 1), requests.size());
  Queue queue(requests.size(), 64 * thread_count);
  std::vector<std::jthread> threads;  // each only waits on its process
  threads.reserve(thread_count);
  for (std::size_t i = 0; i < thread_count; ++i) {
    threads.emplace_back([&](const std::stop_token& stop) {
      try {
        Worker worker(options);
        while (const auto index = queue.claim(stop)) queue.finish(*index, worker.analyse(requests[*index]));
      } catch (...) {
        queue.fail(std::current_exception());
      }
    });
  }
  for (std::size_t i = 0; i < requests.size(); ++i) deliver(i, queue.take_next());
}

}  // namespace saccade
