#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/table/csv_reader.h"

namespace saccade {

/// The lowest grade that is referred.
enum class ReferralLine { any = 1, moderate = 2 };

[[nodiscard]] std::string_view name_of(ReferralLine line);

/// A grader's verdict, held as the range of the international scale (0 none to 4 proliferative) that it
/// allows: "suspect" at the any-DR line is 1 to 4, and "ungradable" is 0 to 4.
struct Grade {
  int least = 0;
  int most = 4;
  bool is_label = false;  ///< It was given as normal or suspect. This only decides how it is written.

  static Grade exactly(int level) { return {level, level}; }
  static Grade binary(bool suspect, ReferralLine line);
  static Grade ungradable() { return {}; }

  /// Nothing where the grade does not decide it.
  [[nodiscard]] std::optional<bool> refers_at(ReferralLine line) const;
  /// The grade of an exam with these two photographs. A normal eye does not clear an ungradable one.
  [[nodiscard]] Grade with(Grade other) const;
  /// "2", "normal", "suspect" or "ungradable".
  [[nodiscard]] std::string text() const;

  /// Text that is read back as this grade at the any-DR line and at `line`: "2 or worse" where "suspect"
  /// would not be.
  [[nodiscard]] std::string exact_text(ReferralLine line) const;

  bool operator==(const Grade& other) const { return least == other.least && most == other.most; }
};

/// A level, or a grade in words. Normal and suspect are taken as given at `line`.
[[nodiscard]] std::optional<Grade> parse_grade(std::string_view text, ReferralLine line);

/// Reads a table's `grade` column or, where that is absent or empty, its `label` column.
class GradeColumn {
 public:
  /// Labels and the words normal and suspect are taken as given at `line`.
  GradeColumn(const CsvReader& table, ReferralLine line);

  /// Throws Error if the table has neither column.
  void require() const;
  /// Nothing for an empty cell. Throws Error for one that is no grade.
  [[nodiscard]] std::optional<Grade> read(const CsvRow& row) const;

 private:
  const CsvReader& table_;
  ReferralLine line_;
  std::optional<std::size_t> grade_;
  std::optional<std::size_t> label_;
};

}  // namespace saccade
