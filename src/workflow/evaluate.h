#pragma once

#include "base/notice.h"
#include "cases/event_figures.h"
#include "cases/table_options.h"
#include "learn/measure/performance.h"

namespace saccade {

struct EvaluateOptions {
  std::filesystem::path scores;
  std::filesystem::path grades;
  std::string refer_at;  ///< If empty, the line at which the scores were made.
  std::string by;
  std::string finding;
  TableOptions tables;
};

struct Evaluation {
  Question question;
  std::vector<std::pair<std::string, Performance>> subgroups;  ///< The first is the whole.
  std::optional<EventFigures> events;                          ///< Of frames.
};

/// One for each finding that the scores have, or for the one that was chosen.
[[nodiscard]] std::vector<Evaluation> evaluate(const EvaluateOptions& options, Observer& observer);

}  // namespace saccade
