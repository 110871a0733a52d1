#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/csv_reader.h"
#include "cases/question.h"

namespace saccade {

/// A grader's answer, held as the range of levels that it allows: "suspect" at the first line is 1 to 4, and
/// "ungradable" is 0 to 4, also on a shorter scale.
struct Grade {
  int least = 0;
  int most = 4;
  bool is_label = false;  ///< It was given as normal or suspect. This only decides how it is written.
  /// What else the grader saw, as bits. No model learns from them.
  enum Sign : std::uint8_t { kSignsAsked = 1, kComplication = 2, kOtherDisease = 4 };
  std::uint8_t signs = 0;

  [[nodiscard]] bool has(Sign sign) const { return (signs & sign) != 0; }

  static Grade exactly(int level) { return {level, level}; }
  static Grade binary(bool suspect, const Question& question);
  static Grade ungradable() { return {}; }

  /// Nothing where the grade does not decide it.
  [[nodiscard]] std::optional<bool> refers_at(const Question& question) const;
  /// Whether it is left undecided by a part that could not be graded.
  [[nodiscard]] bool is_ungradable_at(const Question& question) const {
    return !refers_at(question) && most == 4 && !is_label;
  }

  /// The grade of an exam with these two photographs. A normal eye does not clear an ungradable one.
  [[nodiscard]] Grade with(Grade other) const;
  /// "2", "normal", "suspect" or "ungradable".
  [[nodiscard]] std::string text() const;

  /// Text that is read back as this grade at the question's first line and at its own: "2 or worse" where
  /// "suspect" would not be.
  [[nodiscard]] std::string exact_text(const Question& question) const;

  bool operator==(const Grade& other) const { return least == other.least && most == other.most; }
};

/// A level, or a grade in words. Normal and suspect are taken as given at the question's line.
[[nodiscard]] std::optional<Grade> parse_grade(std::string_view text, const Question& question);

/// It may be the name of a class.
class UnknownLabel : public Error {
 public:
  using Error::Error;
  std::vector<std::string> classes;  ///< Of its table, once someone has looked.
};

/// Reads a table's `grade` column or, where that is absent or empty, its `label` column. For a named finding
/// those may hold the names of findings, or be about the one in the column `finding`; or a column bears its
/// name.
class GradeColumn {
 public:
  /// Labels and the words normal and suspect are taken as given at the question's line.
  GradeColumn(const CsvReader& table, const Question& question);

  /// Throws Error if the table has neither column.
  void require() const;
  /// Nothing for an empty cell. Throws Error for one that is no grade.
  [[nodiscard]] std::optional<Grade> read(const CsvRow& row) const;

 private:
  [[nodiscard]] std::optional<Grade> read_plain(const CsvRow& row, std::optional<std::size_t> grade_column,
                                                std::optional<std::size_t> label_column) const;
  [[nodiscard]] std::optional<Grade> read_finding(const CsvRow& row) const;
  void check_spelling(const CsvRow& row, const std::string& word) const;
  const CsvReader& table_;
  Question question_;
  std::optional<std::size_t> grade_;
  std::optional<std::size_t> label_;
  std::optional<std::size_t> complication_;
  std::optional<std::size_t> other_disease_;
  std::optional<std::size_t> own_;
  std::optional<std::size_t> finding_;
  mutable std::array<bool, 4> spellings_{};  ///< Whether the rows so far had 0, -1, "None", and any number.
};

}  // namespace saccade
