#pragma once

#include <cstdint>

#include "cases/frame.h"
#include "cases/grade.h"

namespace saccade {

/// Seconds from a video's first frame, both included.
struct TimeRange {
  double start;
  double end;

  /// Times are written to the millisecond.
  [[nodiscard]] bool holds(double seconds) const { return seconds > start - 1e-3 && seconds < end + 1e-3; }
};

/// A table with `video`, and `frame`, or `start` and `end`, or `start_time` and `end_time`; both ends are
/// included. A row with none of them names the whole video. Where graded ranges overlap the narrower holds,
/// so that one row can clear a video and others mark its events. Frames hold over times.
struct FrameTable {
  struct Row {
    CsvRow cells;
    std::optional<Grade> grade;
    std::uint32_t first = 0;
    std::uint32_t last = kMostFrames;
    std::optional<TimeRange> times;
  };
  struct Listed {
    std::uint32_t number;
    std::uint32_t row;
  };
  struct Video {
    std::string name;
    std::vector<Listed> frames;          ///< In rising order.
    std::optional<std::uint32_t> whole;  ///< The row that names it with no frames.
    std::vector<std::uint32_t> timed;    ///< The rows that give times, the narrowest first.
  };

  std::vector<Row> rows;
  std::vector<Video> videos;  ///< In order of first appearance.

  /// Whether the table's rows name frames in this way, and not by `case`.
  static bool describes(const CsvReader& table) {
    return table.column("video") && !table.id_column({"case"});
  }

  /// A bad row throws Error, unless there is a handler.
  static FrameTable read(const CsvReader& table, const Question& question,
                         const CsvReader::FaultHandler& handle = {});
};

}  // namespace saccade
