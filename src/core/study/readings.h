#pragma once

#include "core/study/study.h"

// What a case's entries in the log of grades add up to.
namespace saccade {

/// What asked for a grade, where it was no query strategy.
constexpr std::string_view kForAudit = "audit";
constexpr std::string_view kForSecondOpinion = "second";
constexpr std::string_view kForDispute = "dispute";
constexpr std::string_view kForReview = "review";

/// One entry of the log.
struct Reading {
  std::int64_t number = 0;
  Grade grade;
  std::string grader;
  std::string strategy;
  bool blinded = true;      ///< The grader had not seen the model's opinion.
  std::int64_t undoes = 0;  ///< If set, this is no grade: it takes that entry back.
};

/// Oldest first.
[[nodiscard]] std::vector<Reading> readings_of(Study& study, std::int64_t case_number);

/// Names are typed anew at each computer, so letter case does not part them.
[[nodiscard]] bool same_grader(std::string_view one, std::string_view other);

/// A label agrees with any grade on its side of the line; "ungradable" only with itself.
[[nodiscard]] bool agree(Grade one, Grade other);

/// The last grade holds, unless it is a second opinion. Then the higher of the two holds, and if they differ
/// the case is in dispute until it gets another grade.
struct Standing {
  explicit Standing(std::span<const Reading> all);

  std::vector<Reading> readings;  ///< The grades that were not taken back.
  std::optional<Grade> grade;
  bool disputed = false;

  [[nodiscard]] bool is_by(std::string_view grader) const;
};

/// From now on, this grader's grades for the case are logged as unblinded.
void note_opinion_seen(Study& study, std::int64_t case_number, const std::string& grader);
[[nodiscard]] bool has_seen_opinion(Study& study, std::int64_t case_number, const std::string& grader);

}  // namespace saccade
