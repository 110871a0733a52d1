#include "cases/frame_table.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <regex>

#include "base/text.h"
#include "base/times.h"

namespace saccade {
namespace {

constexpr std::size_t kMostListed = 20'000'000;

std::uint32_t frame_in(const CsvReader& table, const CsvRow& row, std::optional<std::size_t> column) {
  const double number = table.number(row[column]).value_or(-1);
  if (number < 0 || number != std::floor(number) || number >= kMostFrames) {
    throw table.fault(
        row, fmt::format(R"("{}" is not a frame. Frames are whole numbers from 0 and under {}, not times.)",
                         row[column], kMostFrames));
  }
  return static_cast<std::uint32_t>(number);
}

/// The columns that say which frames a row is about.
class RangeColumns {
 public:
  explicit RangeColumns(const CsvReader& table) : table_(table) {
    static const std::regex like_a_range(
        R"((^| )(start|end|begin|stop|from|to|first|last|onset|offset|frames?|secs?|seconds|ms|times?|timestamp|t[012]?|duration|range|interval)( |\d|$)|^(start|end|begin|stop|frame))");
    for (std::size_t column = 0; column < table.header().size(); ++column) {
      if (std::regex_search(keyword(table.header()[column]).substr(0, 100), like_a_range))
        rangelike_.push_back(column);
    }
  }

  [[nodiscard]] FrameTable::Row read(const CsvRow& cells, std::optional<Grade> grade) const {
    FrameTable::Row row{cells, grade};
    const bool ranged = !cells[start_].empty() || !cells[end_].empty();
    if ((cells[start_] + cells[end_]).find(':') != std::string::npos) {
      row.times = {time_in(cells, start_), time_in(cells, end_)};
    } else if (ranged || !cells[frame_].empty()) {
      row.first = frame_in(table_, cells, cells[frame_].empty() ? start_ : frame_);
      row.last = frame_in(table_, cells, cells[frame_].empty() ? end_ : frame_);
    } else if (!cells[start_time_].empty() || !cells[end_time_].empty()) {
      row.times = {time_in(cells, start_time_), time_in(cells, end_time_)};
    } else if (grade) {
      check_is_whole(cells);
    }
    if (row.last < row.first || (row.times && row.times->end < row.times->start))
      throw table_.fault(cells, "the range ends before it starts.");
    return row;
  }

 private:
  using Column = std::optional<std::size_t>;

  [[nodiscard]] double time_in(const CsvRow& cells, Column column) const {
    if (const auto seconds = parse_duration(cells[column], table_.number("1,5").has_value())) return *seconds;
    throw table_.fault(cells,
                       fmt::format(R"("{}" is not a time. Give seconds, mm:ss or hh:mm:ss.)", cells[column]));
  }

  /// A slip, or a range in other words, must not grade a whole video.
  void check_is_whole(const CsvRow& cells) const {
    if (frame_ && !start_ && !start_time_) throw table_.fault(cells, "the grade has no frame.");
    for (const std::size_t column : rangelike_) {
      const std::string& cell = cells[column];
      if (cell.empty() || parse_instant(cell, DateOrder::day_first) ||
          parse_instant(cell, DateOrder::month_first) ||
          cell.find_first_of("0123456789") == std::string::npos)
        continue;
      throw table_.fault(
          cells,
          fmt::format(
              R"(column "{}" looks like a range that is not understood. Name the columns start and end for frames, or start_time and end_time for seconds.)",
              table_.header()[column]));
    }
  }

  const CsvReader& table_;
  Column frame_ = table_.id_column({"frame", "frame number"});
  Column start_ = table_.id_column({"start", "start frame"}), end_ = table_.id_column({"end", "end frame"});
  Column start_time_ = table_.id_column({"start time", "start seconds", "start sec", "start s"});
  Column end_time_ = table_.id_column({"end time", "end seconds", "end sec", "end s"});
  std::vector<std::size_t> rangelike_;
};

/// Leaves each frame once, with the row that decides it.
void settle(const CsvReader& table, const std::vector<FrameTable::Row>& rows,
            std::vector<FrameTable::Listed>& frames, const CsvReader::FaultHandler& handle) {
  const auto rank = [&](const FrameTable::Listed& frame) {
    const FrameTable::Row& row = rows[frame.row];
    return std::tuple(frame.number, !row.grade, row.last - row.first);
  };
  std::ranges::stable_sort(frames, {}, rank);
  for (std::size_t i = 1, first = 0; i < frames.size(); ++i) {
    if (frames[i].number != frames[first].number) first = i;
    const FrameTable::Row& row = rows[frames[i].row];
    if (rank(frames[i]) != rank(frames[first]) || row.grade == rows[frames[first].row].grade) continue;
    const Error fault =
        table.fault(row.cells, fmt::format("frame {} has another grade in line {}. Keep one.",
                                           frames[i].number, rows[frames[first].row].cells.line));
    if (!handle) throw Error("{}", fault.what());
    handle(row.cells, fault);
  }
  const auto same = [](const FrameTable::Listed& one, const FrameTable::Listed& other) {
    return one.number == other.number;
  };
  frames.erase(std::unique(frames.begin(), frames.end(), same), frames.end());
}

}  // namespace

FrameTable FrameTable::read(const CsvReader& table, const Question& question,
                            const CsvReader::FaultHandler& handle) {
  const std::size_t name = table.required_column("video");
  const RangeColumns ranges(table);
  const GradeColumn grades(table, question);
  FrameTable result;
  std::map<std::string, std::size_t> known;
  std::size_t listed = 0;
  table.for_each_row(
      [&](const CsvRow& cells) {
        if (cells[name].empty()) throw table.fault(cells, "the row names no video.");
        const Row row = ranges.read(cells, grades.read(cells));
        const bool whole = row.last == kMostFrames && !row.times;
        listed += row.last == kMostFrames ? 0 : row.last - row.first + 1;
        if (listed > kMostListed)
          throw table.fault(cells, fmt::format("a table may list {} frames at most.", kMostListed));
        const auto [entry, is_new] = known.try_emplace(cells[name], result.videos.size());
        if (is_new) result.videos.push_back({cells[name], {}, {}});
        Video& video = result.videos[entry->second];
        if (whole && video.whole && result.rows[*video.whole].grade != row.grade)
          throw table.fault(cells, "the whole video has another grade in an earlier line. Keep one.");
        const auto index = static_cast<std::uint32_t>(result.rows.size());
        if (whole) video.whole = index;
        if (row.times) video.timed.push_back(index);
        for (std::uint32_t frame = row.first; row.last < kMostFrames && frame <= row.last; ++frame)
          video.frames.push_back({frame, index});
        result.rows.push_back(row);
      },
      handle);
  for (Video& video : result.videos) {
    settle(table, result.rows, video.frames, handle);
    // Of two that are as wide, disease holds.
    std::ranges::stable_sort(video.timed, {}, [&](std::uint32_t place) {
      const Row& row = result.rows[place];
      return std::pair(row.times->end - row.times->start, -row.grade.value_or(Grade()).least);
    });
  }
  return result;
}

}  // namespace saccade
