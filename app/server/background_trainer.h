#pragma once

#include <condition_variable>
#include <thread>

#include "app/server/in_turn.h"
#include "study/grading/grader.h"
#include "study/training/models.h"

namespace saccade {

/// Trains the model and chooses the next queries in the background, so that no grader waits for either.
class BackgroundTrainer {
 public:
  /// Each includes those before it.
  enum class Task { none, train, refresh_agenda, lengthen_agenda };

  explicit BackgroundTrainer(InTurn<Store>& study);

  void ask(Task task);

  struct Latest {
    std::shared_ptr<const Agenda> agenda;  ///< Null until the first is ready.
    std::string advice;                    ///< That of `status`, when the agenda was made.
    std::size_t graded = 0;                ///< Cases, at that time.
    std::size_t left_to_ask = 0;
    std::string fault;  ///< Why the last round failed, if it did.
  };
  [[nodiscard]] Latest latest();

 private:
  void work(const std::stop_token& stop);
  void run(Store& store, Task task);

  InTurn<Store>& study_;
  std::string revision_;  ///< Of the study, when the agenda was made.
  std::mutex mutex_;
  std::condition_variable_any asked_;
  Task task_ = Task::refresh_agenda;
  Latest latest_;
  std::jthread thread_;
};

}  // namespace saccade
