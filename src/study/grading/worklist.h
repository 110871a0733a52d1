#pragma once

#include "cases/verdict.h"
#include "study/training/models.h"

// A study's own cases as its model screens them, in the order in which a physician should see them.
namespace saccade {

/// Nothing may keep such a case off the worklist, not even an audit.
[[nodiscard]] inline bool is_urgent(const Verdict& verdict) {
  return verdict.severity ? verdict.action == Action::urgent : verdict.score >= 0.9;
}

struct Screened {
  std::int64_t number;
  Verdict opinion;  ///< The model's.
  std::optional<Grade> grade;
  std::optional<Frame> frame;
  std::int64_t last_entry = 0;  ///< In the log of grades.

  /// The physician's, where there is one.
  [[nodiscard]] Verdict decision(const Question& question) const;
};

/// In the order in which they came. Writers wait for one small part at a time.
[[nodiscard]] std::vector<Screened> screen_study(Store& store, const Model& model);

/// Of one video's frames, in its order.
[[nodiscard]] std::vector<Screened> screen_video(Store& store, const Model& model, const std::string& video);

/// Over all of the study's findings, or the one that was chosen. Throws Error if one has no model.
[[nodiscard]] std::vector<Verdict> study_decisions(Store& store);

[[nodiscard]] std::vector<Verdict> decisions_of(std::span<const Screened> cases, const Question& question);

/// What one key decides: a case, or a run of like frames.
struct ReviewItem {
  /// An answer is only for frames that are all on the screen, so a long event is reviewed in parts.
  static constexpr std::size_t kMostFrames = 24;

  std::vector<std::uint32_t> places;  ///< Among the screened cases.
  std::uint32_t peak;                 ///< The one with the highest score.
};

struct Worklist {
  static constexpr double kSpotCheckShare = 0.05;

  /// Referred cases, the urgent and then the most suspect first, with a random share of the cleared ones
  /// mixed in.
  std::vector<ReviewItem> open;
  std::vector<ReviewItem> decided;      ///< The newest first.
  std::vector<std::uint32_t> withheld;  ///< Places, in rising order.
};

/// `withheld` are the numbers of cases whose opinion must stay hidden for now.
[[nodiscard]] Worklist worklist_of(std::span<const Screened> cases, std::vector<std::int64_t> withheld,
                                   std::uint64_t seed, std::uint32_t event_gap);

}  // namespace saccade
