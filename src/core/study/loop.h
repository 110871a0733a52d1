#pragma once

#include "core/study/cases.h"
#include "core/study/models.h"

// What the commands `set`, `next`, `status` and `remove` do to a study.
namespace saccade {

/// Stores the settings, and follows them with the reserve and the model.
void change_settings(Study& study, const Settings& settings);

struct Queries {
  std::vector<std::int64_t> cases;  ///< Best first.
  std::string strategy;
  std::int64_t model = 0;
};

/// Up to `count` cases to grade. The answer is the same until grades, cases or settings change. Outside a
/// transaction, others can write while they are chosen.
[[nodiscard]] Queries choose_queries(Study& study, std::size_t count);

/// The same from a model that is brought up to date, and the cases are noted as asked for.
[[nodiscard]] std::vector<StoredCase> next_cases(Study& study, std::size_t count);

struct StudyStatus {
  Settings settings;  ///< With the defaults resolved, once there are cases.
  std::optional<Extractor> extractor;
  std::size_t cases = 0;
  std::size_t reserved = 0;
  std::size_t unreadable = 0;
  std::size_t ungradable = 0;
  std::size_t graded = 0;       ///< Cases with a grade.
  std::size_t log_entries = 0;  ///< That were not taken back.
  std::size_t open = 0;         ///< Cases that `next` could still ask for.
  std::size_t least_grades = 0;
  std::vector<ModelRecord> models;
  std::optional<Pin> pin;
  std::string fault;  ///< Why the latest model is out of date, if it is.
};

[[nodiscard]] StudyStatus status_of(Study& study);

/// Erases the cases, their grades and every model that saw them, and rewrites the file. A video's name
/// stands for all its frames. Returns how many went. Throws Errors, with nothing erased, if the study lacks
/// one.
std::size_t remove_cases(Study& study, std::span<const std::string> names);

/// Rewrites the file if a removal was cut off before it had. On a full disk that waits for another time.
void finish_removals(Study& study);

}  // namespace saccade
