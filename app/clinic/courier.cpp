#include "app/clinic/courier.h"

#include <condition_variable>

#include "app/report/record.h"
#include "base/files.h"
#include "extract/catalogue.h"
#include "workflow/programme/results.h"

namespace saccade {

Courier::Courier(const std::filesystem::path& study, std::filesystem::path outbox, Worker worker,
                 Problems& problems)
    : store_(study, extractor_catalogue()),
      outbox_(std::move(outbox)),
      worker_(std::move(worker)),
      problems_(problems),
      thread_([this](const std::stop_token& stop) { work(stop); }) {}

void Courier::work(const std::stop_token& stop) {
  using namespace std::chrono_literals;
  const auto attempt = [&](const char* about, const char* trouble, const std::function<bool()>& job) {
    try {
      const bool more = job();
      problems_.clear(about);
      return more;
    } catch (const std::exception& fault) {
      problems_.report(about, fmt::format("{} {}", trouble, fault.what()));
      return false;
    }
  };
  std::mutex mutex;
  std::condition_variable_any sleep;
  for (std::unique_lock lock(mutex); !stop.stop_requested();) {
    const bool more_due =
        attempt("results", "Results cannot be issued.", [&] { return issue_due_results(store_); });
    const bool more_unsent =
        attempt("outbox", "Results wait until the outbox can take them.", [&] { return deliver_one(); });
    // Even a backlog leaves the study to others for a while.
    sleep.wait_for(lock, stop, more_due ? 100ms : more_unsent ? 5ms : 500ms, [] { return false; });
  }
}

bool Courier::deliver_one() {
  constexpr int kSecondsForTheOtherEye = 3;
  if (outbox_.empty()) return false;
  std::optional<RecordJob> job;
  std::int64_t number = 0;
  store_.read([&] {
    for (const IssuedResult& result : store_.exams.unsent(kSecondsForTheOtherEye, 1)) {
      job.emplace(store_, result);
      number = result.number;
    }
  });
  if (!job) return false;
  check_writable(outbox_ / (job->stem + ".pdf"));
  write_record(draw_record(*job, worker_), outbox_, job->stem);
  store_.exams.note_sent(number);
  return true;
}

}  // namespace saccade
