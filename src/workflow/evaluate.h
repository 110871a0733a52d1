#pragma once

#include "base/notice.h"
#include "learn/measure/performance.h"

namespace saccade {

struct EvaluateOptions {
  std::filesystem::path scores;
  std::filesystem::path grades;
  std::string refer_at;  ///< If empty, the line at which the scores were made.
  std::string by;
};

struct Evaluation {
  Question question;
  std::vector<std::pair<std::string, Performance>> subgroups;  ///< The first is the whole.
};

[[nodiscard]] Evaluation evaluate(const EvaluateOptions& options, Observer& observer);

}  // namespace saccade
