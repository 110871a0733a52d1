#pragma once

#include <chrono>
#include <mutex>

#include "app/server/message.h"

namespace saccade {

/// Something that threads use one after another. One that has waited too long is refused, so that retries
/// cannot use up the server's threads.
template <typename T>
class InTurn {
 public:
  template <typename... Arguments>
  explicit InTurn(std::chrono::seconds patience, Arguments&&... arguments)
      : patience_(patience), thing_(std::forward<Arguments>(arguments)...) {}

  template <typename Action>
  auto with(Action action) {
    const std::unique_lock lock(mutex_, patience_);
    if (!lock) throw Refusal(503, "The study is busy with another job.");
    return action(thing_);
  }

 private:
  std::chrono::seconds patience_;
  std::timed_mutex mutex_;
  T thing_;
};

}  // namespace saccade
