#pragma once

#include <filesystem>
#include <span>

#include "cases/case.h"

namespace saccade {

/// How the reason starts where a grade took the place of the model's decision.
constexpr std::string_view kByPhysician = "graded by a physician";

/// One row of scores.csv.
struct Verdict {
  std::string id;
  std::optional<double> score;  ///< The probability of disease; empty when nothing could be analysed.
  bool suspect = true;
  Status status = Status::ok;
  std::string reason;  ///< Starts with the status unless that is ok.
};

/// A physician's grade takes the place of the model's decision, but cannot clear what could not be read.
void override_with(Grade grade, const Question& question, Verdict& verdict);

/// scores.csv.
[[nodiscard]] std::string verdicts_csv(std::span<const Verdict> verdicts);

/// Reads `case`, `score`, `decision` and, if it is there, `reason`. Throws Error for a case that stands
/// twice.
[[nodiscard]] std::vector<Verdict> read_verdicts(const CsvReader& table);

}  // namespace saccade
