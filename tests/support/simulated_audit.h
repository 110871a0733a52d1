#pragma once

#include "study/audit/audit.h"

namespace saccade {

struct AuditPlan {
  std::size_t pool = 5000;
  std::size_t grades = 100;
  std::size_t audit = 500;
};

struct SimulatedAudit {
  Audit audit;
  Performance truth;  ///< Of the same model on the whole population.
};

/// A real study at `path`, which is then deleted. Its cases are drawn from the graded `population` with
/// replacement, and its queries are answered twenty at a time.
[[nodiscard]] SimulatedAudit simulate_audit(std::span<const Case> population, const Profile& profile,
                                            const AuditPlan& plan, std::uint64_t seed,
                                            const std::filesystem::path& path);

/// An interval that is missing claims nothing, and so misses nothing.
[[nodiscard]] inline bool covers(const std::optional<Interval>& interval,
                                 const std::optional<Interval>& truth) {
  return !interval || (interval->low <= truth->estimate && truth->estimate <= interval->high);
}

}  // namespace saccade
