#pragma once

#include <chrono>

#include "study/training/queries.h"

// Graders who work on one study at the same time. Who holds which case is kept in the study, so it outlasts
// the program.
namespace saccade {

/// A case that a grader has not asked for again within this time goes back to the others.
constexpr std::chrono::seconds kHoldTime = std::chrono::minutes(10);

/// All that is waiting for a blind grade. It takes a while to work out, and may be a little out of date.
struct Agenda {
  Queries queries;
  std::vector<std::int64_t> audit;
  std::vector<std::int64_t> second_opinions;
  std::vector<std::int64_t> disputes;
  bool settled = false;  ///< Queries have little left to teach.
};

/// Without the queries, which take the longest.
[[nodiscard]] Agenda unfinished_business(Store& store);
/// It has enough queries for all who are at work. Requires that the model is up to date.
[[nodiscard]] Agenda agenda_of(Store& store);

struct KeptCases {
  std::vector<std::int64_t> in_review;  ///< By another.
  std::vector<std::int64_t> blind;  ///< Some grader is about to grade them. This does not keep an urgent one.
};
[[nodiscard]] KeptCases cases_kept_from(Store& store, const std::string& reviewer);

/// The case has changed since the grader had it, so the act was not logged.
class StaleAct : public Error {
  using Error::Error;
};

/// Changes when the case gets a photograph, or one is mended. The log tells of that only once it has a grade.
[[nodiscard]] std::string photographs_mark(const Case& one);

enum class Queue { cases, disputes };

/// One grader's place. A `request` is a unique name for one act, so that it counts once however often it is
/// sent. No method waits for training.
class Grader {
 public:
  Grader(Store& store, std::string grader) : store_(store), name_(std::move(grader)) {}

  /// The cases that this grader holds, after filling up to `count`. Queries, the audit's cases and second
  /// opinions come in a random mix. Skipped cases come only when no other is left.
  [[nodiscard]] std::vector<std::int64_t> deal(const Agenda& agenda, Queue queue, std::size_t count);
  /// Holds these cases for review, in place of any others, and unblinds the grader to them. False if one is
  /// kept from them or, though it was listed as ungraded, has just been graded by another.
  [[nodiscard]] bool open_for_review(std::span<const std::int64_t> cases, bool listed_as_graded);
  /// From now on this grader's grades of them are not blind.
  void see_opinions(std::span<const std::int64_t> cases);
  /// Gives back all that this grader holds.
  void leave();

  void skip(std::int64_t case_number);
  /// Holds a skipped or graded case again.
  void take_back(std::int64_t case_number);

  /// Keeps the note with the cases until this grader's grade logs it.
  void note(std::span<const std::int64_t> cases, const std::string& text);

  struct Act {
    std::string request;
    std::vector<std::int64_t> cases;
    std::vector<std::pair<std::string, Grade>> grades;  ///< By part; an empty one is the whole case.
    std::string note;
    bool in_review = false;
    std::optional<std::int64_t>
        saw;                  ///< The last entry in the log of any of the cases, as the grader had them.
    std::string photographs;  ///< Their mark, as the grader had them. Empty if it is not known.
    bool only_ungraded = false;
  };
  struct Graded {
    bool trains = false;  ///< Some case is not in the reserve.
    bool late = false;    ///< A colleague came first, so it is a second opinion.
  };
  /// Throws StaleAct rather than replace what the grader has not seen.
  Graded grade(const Act& act);
  /// Takes back what this grader's `earlier` request logged. The log keeps both. Throws StaleAct if more has
  /// been logged of the case since.
  void undo(const std::string& request, const std::string& earlier);

 private:
  struct Supply;

  [[nodiscard]] bool may_grade(std::int64_t case_number, Purpose purpose) const;
  /// Why the act's grade of this case was asked for. Notes in `graded` if it is late.
  [[nodiscard]] Asking asking_for(const Act& act, std::int64_t case_number, Graded& graded) const;
  /// This grader's, without the skipped ones.
  [[nodiscard]] std::vector<Hold> held() const;
  void fill(std::vector<std::int64_t>& hand, std::vector<Supply> supplies, std::size_t count,
            bool with_skipped);

  Store& store_;
  std::string name_;
};

}  // namespace saccade
