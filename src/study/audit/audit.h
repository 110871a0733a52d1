#pragma once

#include "cases/event_figures.h"
#include "learn/measure/performance.h"
#include "study/store/store.h"

// How good the model that screens is at this site. The reserve never trains, so one graded sample of it
// measures any model that was not chosen by it.
namespace saccade {

/// Why performance is, or is not, shown. Only `shown` means that it is.
enum class Proof { no_audit, incomplete, no_model, chosen_on_it, few_of_a_class, shown };
constexpr std::array<std::string_view, 6> kProofNames{
    "no audit", "incomplete", "no model", "chosen on the audit", "few of a class", "shown"};
constexpr std::string_view name_of(Proof proof) { return kProofNames[static_cast<std::size_t>(proof)]; }

/// What it takes to narrow the interval of the sensitivity.
struct Narrowing {
  double width;
  std::size_t more_grades;
};

/// The decisions at one threshold.
struct OperatingPoint {
  double threshold;
  RocPoint point;
};

struct Audit {
  /// Of either class, from as many patients or videos. With fewer, even no miss at all leaves 0.83 possible.
  static constexpr std::size_t kLeastOfEachClass = 20;

  Proof proof = Proof::no_audit;
  std::int64_t number = 0;
  std::string time;
  std::size_t draws = 0;
  std::size_t size = 0;
  std::size_t graded = 0;
  std::size_t undrawn = 0;
  std::size_t unblinded = 0;  ///< Of the cases that wait: some grader has seen the model's opinion.
  bool can_cancel = false;    ///< Its last draw has no grade yet.
  std::vector<std::string> graders;

  std::int64_t model = 0;
  std::string hash;
  double threshold = 0;
  Question question;

  Performance figures;                ///< Of the graded cases.
  std::vector<OperatingPoint> curve;  ///< By rising threshold.
  std::vector<Narrowing> narrowing;
  std::optional<EventFigures> events;  ///< Of the reserve's videos that have been graded whole and blind.

  std::vector<Audit> earlier;  ///< Each finished audit as it stood at the next draw, oldest first.
};

/// With `threshold` in place of the model's own, the figures are those of a choice made on this audit.
[[nodiscard]] Audit audit_of(Store& store, std::optional<float> threshold = {});

/// The same, but if a choice was made in view of the audit: what it shows of the model without that choice.
[[nodiscard]] Audit audit_to_keep(Store& store);

}  // namespace saccade
