#pragma once

#include "study/grading/standing.h"
#include "study/store/store.h"

// The audit's cases: a plain random sample of the reserve, whose size is fixed before it is graded.
namespace saccade {

constexpr std::size_t kUsualAuditSize = 200;

struct Audited {
  std::int64_t case_number;
  /// Of its blind grades since it was drawn. No other grade counts.
  Standing standing;
  std::size_t draw;

  [[nodiscard]] bool waits() const { return !standing.grade || standing.disputed; }
};

struct AuditSample : AuditRecord {
  std::size_t undrawn = 0;     ///< Cases of the reserve that a later draw could take.
  std::vector<Audited> cases;  ///< In random order.

  [[nodiscard]] std::vector<std::int64_t> waiting() const;
  [[nodiscard]] bool finished() const { return !cases.empty() && waiting().empty(); }
  /// Whether its last draw has no grade yet.
  [[nodiscard]] bool can_cancel() const;
  /// The number of its first entry in the log of grades, and of its last. Zeros if there is none.
  [[nodiscard]] std::array<std::int64_t, 2> span_of_grades() const;
};

/// The latest audit's; empty if none was drawn.
[[nodiscard]] AuditSample audit_sample(Store& store);

/// Nothing unless the case is in the latest audit.
[[nodiscard]] std::optional<Audited> audited(Store& store, std::int64_t case_number);

/// Whether the threshold or the model that screens was chosen after some of this audit had been graded. The
/// choice may then suit the audit's luck. Learning from further grades is no such choice.
[[nodiscard]] bool chosen_in_view_of(Store& store, const AuditSample& sample);

/// The latest model that has its weights and the settings with which this audit began; 0 if there is none.
[[nodiscard]] std::int64_t last_unchosen_model(Store& store, const AuditSample& sample);

/// Draws `size` cases, or all that the reserve has left. They extend a finished audit, unless a choice was
/// made in view of it: then they start a new one, with none of its cases. An audit that is being graded stays
/// as it is, but a draw with no grades yet can grow to `size`. What a finished audit showed is kept.
/// Throws Error if there is nothing to audit.
void draw_audit(Store& store, std::size_t size);

/// The lots last, so drawing again gives the same cases. Throws Error unless the last draw has no grade yet.
void cancel_draw(Store& store);

/// Up to `count` of the cases that wait for a grade, which are noted as asked for.
[[nodiscard]] std::vector<Case> next_audit_cases(Store& store, std::size_t count);

}  // namespace saccade
