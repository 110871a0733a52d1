#pragma once

#include <filesystem>
#include <memory>
#include <span>

#include "cases/case.h"
#include "cases/severity.h"
#include "cases/visit.h"

namespace saccade {

/// How the reason starts where a grade took the place of the model's decision.
constexpr std::string_view kByPhysician = "graded by a physician";

/// What is to be done about a case, the most pressing first. Disease outranks quality.
enum class Action { urgent, refer, retake, incomplete, clear };
constexpr std::array<std::string_view, 5> kActionNames{"urgent", "refer", "retake", "incomplete", "clear"};
constexpr std::string_view name_of(Action action) { return kActionNames[static_cast<std::size_t>(action)]; }

/// One row of scores.csv.
struct Verdict {
  std::string id;
  std::optional<double> score;  ///< The probability of disease; empty when nothing could be analysed.
  bool suspect = true;
  Status status = Status::ok;
  std::string reason;  ///< Starts with the status unless that is ok.
  Action action = Action::retake;
  std::shared_ptr<const Severity> severity;
  bool assessed = false;  ///< The extractor grades its cases, so there is a severity unless nothing was seen.

  struct Found {
    std::string name;
    std::optional<double> score;
    bool suspect;
    bool by_physician;
  };
  std::vector<Found> findings;  ///< One for each that the model or study names.

  std::shared_ptr<const Visit> visit;

  [[nodiscard]] bool is_physicians() const { return reason.starts_with(kByPhysician); }
  /// The names of those that refer it, as in "polyp; ulcer".
  [[nodiscard]] std::string findings_text() const;
};

/// Whether scores.csv has the columns `grade` and `urgency`.
[[nodiscard]] inline bool any_severity(std::span<const Verdict> verdicts) {
  return !verdicts.empty() && verdicts.front().assessed;
}

/// Those that scores.csv has, since some case knows them.
[[nodiscard]] std::vector<VisitField> known_visit_fields(std::span<const Verdict> verdicts);

/// A physician's grade takes the place of the model's decision, but cannot clear what could not be read.
void override_with(Grade grade, const Question& question, Verdict& verdict);

/// scores.csv.
[[nodiscard]] std::string verdicts_csv(std::span<const Verdict> verdicts);

/// Reads `case`, `score`, `decision` and, if it is there, `reason`. Throws Error for a case that stands
/// twice. With a `finding`, the score and the decision are that one's.
[[nodiscard]] std::vector<Verdict> read_verdicts(const CsvReader& table, const std::string& finding = "");

}  // namespace saccade
