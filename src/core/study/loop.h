#pragma once

#include "core/study/cases.h"
#include "core/study/models.h"

// What the commands `set`, `next`, `status` and `remove` do to a study.
namespace saccade {

/// Stores the settings, and follows them with the reserve and the model.
void change_settings(Study& study, const Settings& settings);

/// Up to `count` cases to grade, best first, which are noted as asked for. The answer is the same until
/// grades, cases or settings change.
[[nodiscard]] std::vector<StoredCase> next_cases(Study& study, std::size_t count);

struct StudyStatus {
  Settings settings;  ///< With the defaults resolved, once there are cases.
  std::optional<Extractor> extractor;
  std::size_t cases = 0;
  std::size_t reserved = 0;
  std::size_t unreadable = 0;
  std::size_t ungradable = 0;
  std::size_t graded = 0;  ///< Cases with a grade.
  std::size_t log_entries = 0;
  std::size_t open = 0;  ///< Cases that `next` could still ask for.
  std::size_t least_grades = 0;
  std::vector<ModelRecord> models;
  std::optional<std::int64_t> pinned;
};

[[nodiscard]] StudyStatus status_of(Study& study);

/// Erases the cases, their grades and every model that saw them, and rewrites the file. Throws Errors, with
/// nothing erased, if the study lacks one of them.
void remove_cases(Study& study, std::span<const std::string> ids);

/// Ends what a killed command left undone: the rewriting after a removal, and the fit of a model.
void catch_up(Study& study);

}  // namespace saccade
