#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cases/verdict.h"
#include "cases/visit.h"

namespace saccade {

class Database;
class Row;

/// Studies store these numbers.
enum class Waits { no, for_physician, for_photographer };

/// What an exam's current result comes to.
struct ExamState {
  Action outcome = Action::retake;
  Action model_outcome = Action::retake;
  std::string decided_by;  ///< Empty if the model did.
  Waits waits = Waits::no;
};

struct IssuedResult {
  std::int64_t number = 0;
  std::int64_t case_number = 0;
  std::string time;
  std::string model_hash;
  bool amends = false;  ///< An earlier one was final.
  std::string content;  ///< JSON.
};

struct ExamRecord {
  std::int64_t case_number;
  std::string id;
  Visit visit;
  std::string excuse;
  ExamState state;
  std::int64_t arrived;  ///< Unix time; 0 until it has a result.
};

/// Who has which exam, and the results that were issued for them.
struct ExamTable {
  Database& db;

  /// Keeps what was known before.
  void put(std::int64_t case_number, const Visit& visit) const;
  void excuse(std::int64_t case_number, const std::string& why) const;

  [[nodiscard]] std::optional<ExamRecord> find(std::int64_t case_number) const;
  /// The latest first.
  [[nodiscard]] std::vector<ExamRecord> of_patient(const std::string& patient) const;
  [[nodiscard]] std::vector<ExamRecord> of_study(const std::string& study_uid) const;
  /// Those whose patient, id or accession number starts so; exact ones first.
  [[nodiscard]] std::vector<ExamRecord> search(const std::string& text, std::size_t most) const;
  /// The most pressing first, and of those the oldest; but for photographers the newest.
  [[nodiscard]] std::vector<ExamRecord> waiting(Waits waits, std::size_t first, std::size_t count) const;
  [[nodiscard]] std::size_t count_waiting(Waits waits, std::optional<Action> outcome = {}) const;
  /// By their current results, the newest first.
  [[nodiscard]] std::vector<ExamRecord> latest(std::size_t count) const;

  /// Some whose results may be out of date, the newest first.
  [[nodiscard]] std::vector<std::int64_t> due(std::size_t most) const;
  [[nodiscard]] bool is_due(std::int64_t case_number) const;
  /// Those that wait for a physician although one has graded them.
  void make_disputed_due() const;
  /// With no result, the current one stands.
  void settle(std::int64_t case_number, const ExamState& state,
              const std::optional<IssuedResult>& result) const;

  /// Oldest first.
  [[nodiscard]] std::vector<IssuedResult> results(std::int64_t case_number) const;
  /// Those that no outbox has, the newest first, of at least this age.
  [[nodiscard]] std::vector<IssuedResult> unsent(int seconds, std::size_t most) const;
  void note_sent(std::int64_t result) const;
  /// The cases with a result, in rising order.
  [[nodiscard]] std::vector<std::int64_t> with_results() const;

  [[nodiscard]] bool was_taken(std::uint64_t mark) const;
  void note_taken(std::uint64_t mark) const;
};

[[nodiscard]] Visit visit_in(const Row& row);

}  // namespace saccade
