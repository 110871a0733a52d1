#include "study/overview.h"

#include "study/training/models.h"
#include "study/training/pool_index.h"

namespace saccade {

StudyStatus status_of(Store& store) {
  StudyStatus status;
  std::string fault;
  try {
    update_model(store);
  } catch (const Error& error) {  // a full disk must not hide the rest
    fault = error.what();
  }
  store.read([&] {
    status = {.settings = store.settings.get(),
              .profile = store.profile(),
              .cases = store.cases.counts(),
              .graded = store.grades.graded_cases(),
              .log_entries = store.grades.log_size(),
              .models = store.models.all(),
              .pin = store.models.pin(),
              .fault = fault};
    status.finding = store.asked().name;
    status.encoder = status.profile ? status.profile->encoder : store.encoder().name;
    if (!status.profile) return;
    const Task task = store.task(status.settings);
    status.settings.method = status.settings.method.resolved(task);
    status.open = PoolIndex(store, task, 0).open();
    status.least_grades = least_grades_to_stop(task);
    status.starts_blank = !task.start;
    for (ModelRecord& record : status.models) record.settings.method = record.settings.method.resolved(task);
  });
  return status;
}

Overview overview_of(Store& store) {
  return {status_of(store), audit_of(store), double_grading_of(store), latest_arrivals(store)};
}

}  // namespace saccade
