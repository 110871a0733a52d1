#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace saccade {

class Database;

struct AuditRecord {
  std::int64_t number = 0;  ///< Audits count from 1.
  std::string time;         ///< Of the first draw.
  std::size_t draws = 0;
  std::size_t last_draw = 0;  ///< How many cases that added.
};

struct AuditTable {
  Database& db;

  struct Drawn {
    std::int64_t case_number;
    std::int64_t last_grade;  ///< Of the whole log, when it was drawn.
    std::size_t draw;         ///< Which of the audit's draws took it.
  };
  struct Candidate {
    std::int64_t case_number;
    std::uint64_t id_hash;
    bool is_new;
  };

  /// Of number 0 if there is none.
  [[nodiscard]] AuditRecord latest() const;
  /// The latest audit's cases that are still reserved, in their order.
  [[nodiscard]] std::vector<Drawn> sample() const;
  [[nodiscard]] std::optional<Drawn> find_in_sample(std::int64_t case_number) const;
  /// Reserved cases that no audit has drawn.
  [[nodiscard]] std::size_t undrawn() const;
  /// Reserved cases that no other audit has drawn.
  [[nodiscard]] std::vector<Candidate> candidates(std::int64_t audit) const;
  /// Stores the audit, with these as its sample.
  void put(const AuditRecord& audit, std::span<const Candidate> cases) const;
  /// Keeps the sample as it is, and this record of what it showed, before another draw.
  void close_draw(const std::string& record) const;
  /// Those records, oldest first.
  [[nodiscard]] std::vector<std::string> records() const;
  /// Goes back to how things were before the last draw.
  void erase_last_draw() const;
};

}  // namespace saccade
