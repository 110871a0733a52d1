#pragma once

#include "cases/grade_record.h"

namespace saccade {

class Database;

/// A case that the grading page handed to a grader.
struct Hold {
  std::int64_t case_number;
  std::string grader;
  Asking asked;
  bool skipped = false;
  std::int64_t until = 0;  ///< A Unix time.
};

/// What a grader wrote about a case, and has not yet logged with a grade.
struct Note {
  std::string grader;
  std::string text;
};

/// Names are compared as same_grader() does.
struct HoldTable {
  Database& db;

  /// Those that last past this time, oldest first.
  [[nodiscard]] std::vector<Hold> lasting(std::int64_t time) const;
  [[nodiscard]] std::optional<Hold> find(std::int64_t case_number, const std::string& grader) const;
  /// Rises with each put().
  [[nodiscard]] std::int64_t turn() const;
  void put(const Hold& hold) const;
  void extend(std::int64_t case_number, const std::string& grader, std::int64_t until,
              std::optional<bool> skipped = {}) const;
  /// All who were ever handed a case, in each spelling.
  [[nodiscard]] std::vector<std::string> graders() const;

  [[nodiscard]] std::vector<Note> notes(std::int64_t case_number) const;
  /// In place of that grader's last. An empty one only erases that.
  void put(std::int64_t case_number, const Note& note) const;
};

}  // namespace saccade
