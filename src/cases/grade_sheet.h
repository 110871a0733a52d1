#pragma once

#include <map>
#include <set>

#include "cases/frame.h"
#include "cases/frame_table.h"
#include "cases/grade_record.h"
#include "cases/table_options.h"

namespace saccade {

/// Any table that grades cases: a grader's spreadsheet, a manifest, an exported log or labelled numbers. It
/// has `grade` or `label`, and names its cases by `case`, `exam`, `image`, or frames as in a FrameTable.
struct GradeSheet {
  /// Grades to teach must name their cases, if only by `id`. Grades that judge scores may go by their rows,
  /// as a table of numbers does, and their `blinded` is not read.
  enum class Use { teach, judge };

  struct Row {
    std::size_t line;
    GradeRecord record;
    std::string photo;               ///< Where each has its own row.
    std::optional<TimeRange> times;  ///< The id is a video's, and the grade is for its frames at these times.
    bool whole_video = false;  ///< The id is a video's, and the grade is for its frames that have no other.
    std::string group;         ///< If the table says.
    std::string subgroup;      ///< The cell of the column that was asked for.
  };

  std::filesystem::path path;
  std::vector<Row> rows;
  std::string columns;                        ///< Which were used, in words, if that is not plain.
  bool is_log = false;                        ///< It was exported, so its rows are a history.
  std::size_t ungraded = 0;                   ///< Rows with an empty grade.
  std::set<std::string> partly_blank;         ///< The cases of those that name a photograph.
  std::map<std::size_t, std::string> faults;  ///< By line.

  /// Throws Error only if the file is no table of grades at all.
  static GradeSheet read(const std::filesystem::path& path, const Question& question, Use use = Use::teach,
                         std::string_view subgroup_column = "", const TableOptions& options = {});

  /// Leaves one row for each case, part, grader and time, each case's in the order of their times. A part
  /// gets the highest grade of its photographs; other rows that disagree are faults, and so are times that
  /// cannot be ordered. Unless it is a log, a case's further graders give second opinions.
  void merge_repeats();

  void add_fault(const Row& row, std::string_view cause);
  /// Throws Errors with every fault, if there is one.
  void check() const;
};

/// The id of a row that has none: FILE#ROW, counting the rows of data from 1.
[[nodiscard]] std::string row_id(const std::filesystem::path& path, std::size_t row);

/// The id of a photograph that is in no named exam: its path without the extension. Digits after a dot are
/// no extension, since DICOM files are often named by their UID.
[[nodiscard]] std::string without_extension(const std::string& path);

}  // namespace saccade
