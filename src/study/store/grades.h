#pragma once

#include <functional>

#include "cases/grade_record.h"

namespace saccade {

class Database;
class Row;

/// The log of grades, to which entries are only ever added; the open queries; and who has seen which opinion.
struct GradeTable {
  Database& db;

  /// A case's grade from one entry on.
  struct Holding {
    std::int64_t case_number;
    std::int64_t batch;
    std::optional<Grade> grade;
  };

  /// Oldest first, and without the id.
  [[nodiscard]] std::vector<GradeRecord> of(std::int64_t case_number) const;
  /// Oldest first, without the grades that were taken back.
  [[nodiscard]] std::vector<GradeRecord> log() const;
  void for_each_holding(std::int64_t last_entry, const std::function<void(const Holding&)>& visit) const;
  /// The number of the last entry, or 0.
  [[nodiscard]] std::int64_t last() const;
  [[nodiscard]] std::int64_t next_batch() const { return last() + 1; }
  [[nodiscard]] std::size_t log_size() const;
  [[nodiscard]] std::size_t graded_cases() const;
  /// The cases with a grade that was asked for, for this purpose or any, by the first such.
  [[nodiscard]] std::vector<std::int64_t> cases_asked(std::optional<Purpose> purpose) const;
  [[nodiscard]] bool has_request(const std::string& request) const;
  /// The cases and numbers of this grader's entries for a request, unless they were taken back.
  [[nodiscard]] std::vector<std::array<std::int64_t, 2>> entries_of(const std::string& request,
                                                                    const std::string& grader) const;
  void append(std::int64_t case_number, const GradeRecord& entry, const std::string& request,
              std::optional<Grade> holds) const;

  [[nodiscard]] std::optional<Asking> query(std::int64_t case_number) const;
  void open_query(std::int64_t case_number, const Asking& asking) const;
  void close_query(std::int64_t case_number) const;

  /// From now on, this grader's grades for the case are logged as unblinded.
  void note_opinion_seen(std::int64_t case_number, const std::string& grader) const;
  /// By this grader, or by any.
  [[nodiscard]] bool opinion_seen(std::int64_t case_number,
                                  const std::optional<std::string>& grader = {}) const;
};

// For the other tables.
[[nodiscard]] std::optional<Grade> holding_in(const Row& row);
[[nodiscard]] Asking asking_in(const Row& row);

}  // namespace saccade
