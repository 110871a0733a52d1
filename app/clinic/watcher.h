#pragma once

#include <map>
#include <set>
#include <thread>

#include "app/clinic/problems.h"
#include "workflow/programme/reception.h"

namespace saccade {

/// Takes each photograph that is, or comes to be, in a folder or under it. The files are only read. The study
/// notes each in the step that files it, so none is missed or counted twice across a restart.
class Watcher {
 public:
  Watcher(const std::filesystem::path& folder, const std::filesystem::path& study, Reception& reception,
          Problems& problems);
  ~Watcher();

 private:
  using Clock = std::chrono::steady_clock;
  /// A file that could not be read. It may still be on its way.
  struct Unfinished {
    std::uint64_t mark;
    Clock::time_point since;
  };

  void work(const std::stop_token& stop);
  void scan(const std::filesystem::path& folder);
  void read_events(int milliseconds);
  /// Nothing if it is dealt with, or is no photograph.
  [[nodiscard]] std::optional<Shot> shot_of(const std::filesystem::path& file);
  [[nodiscard]] bool is_ready(const Shot& shot);
  void file(std::span<Shot> shots);
  void take_some();

  std::filesystem::path folder_;
  Store store_;
  Reception& reception_;
  Problems& problems_;
  int events_;
  std::map<int, std::filesystem::path> watched_;
  std::set<std::filesystem::path> waiting_;
  std::map<std::string, Unfinished> unfinished_;
  Clock::time_point next_scan_;
  std::jthread thread_;
};

}  // namespace saccade
