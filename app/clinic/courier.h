#pragma once

#include <thread>

#include "app/clinic/problems.h"
#include "jobs/worker.h"
#include "study/store/store.h"

namespace saccade {

/// In the background, issues the results that other commands have made due, and brings each to the outbox.
class Courier {
 public:
  /// `outbox` may be empty.
  Courier(const std::filesystem::path& study, std::filesystem::path outbox, Worker worker,
          Problems& problems);

 private:
  void work(const std::stop_token& stop);
  /// Returns whether more waits.
  bool deliver_one();

  Store store_;
  std::filesystem::path outbox_;
  Worker worker_;
  Problems& problems_;
  std::jthread thread_;
};

}  // namespace saccade
