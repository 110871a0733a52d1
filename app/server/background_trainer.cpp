#include "app/server/background_trainer.h"

#include "workflow/advice.h"

namespace saccade {

BackgroundTrainer::BackgroundTrainer(InTurn<Store>& study)
    : study_(study), thread_([this](const std::stop_token& stop) { work(stop); }) {}

void BackgroundTrainer::ask(Task task) {
  const std::scoped_lock lock(mutex_);
  task_ = std::max(task_, task);
  asked_.notify_one();
}

BackgroundTrainer::Latest BackgroundTrainer::latest() {
  const std::scoped_lock lock(mutex_);
  return latest_;
}

void BackgroundTrainer::work(const std::stop_token& stop) {
  using Clock = std::chrono::steady_clock;
  std::unique_lock lock(mutex_);
  while (asked_.wait(lock, stop, [&] { return task_ != Task::none; }) && !stop.stop_requested()) {
    const Task task = std::exchange(task_, Task::none);
    lock.unlock();
    const Clock::time_point start = Clock::now();
    std::string fault;
    try {
      study_.with([&](Store& store) { run(store, task); });
    } catch (const std::exception& error) {
      fault = error.what();
    }
    lock.lock();
    latest_.fault = fault;
    // Resting as long as it worked leaves the cores, and the study, to the graders.
    asked_.wait_for(lock, stop, std::min<Clock::duration>(Clock::now() - start, std::chrono::seconds(5)),
                    [] { return false; });
  }
}

void BackgroundTrainer::run(Store& store, Task task) {
  update_model(store, Keep::interim);
  if (task == Task::train) return;
  std::string revision = store.revision();
  if (task == Task::refresh_agenda && revision == revision_) return;
  auto agenda = std::make_shared<const Agenda>(agenda_of(store));
  const StudyStatus status = status_of(store);
  revision_ = std::move(revision);
  const std::scoped_lock lock(mutex_);
  latest_ = {std::move(agenda), advice_on(status).words, status.graded, status.open, latest_.fault};
}

}  // namespace saccade
