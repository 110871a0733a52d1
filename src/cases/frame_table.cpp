#include "cases/frame_table.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/text.h"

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

FrameTable::Row row_in(const CsvReader& table, const CsvRow& cells, const GradeColumn& grades,
                       const std::array<std::optional<std::size_t>, 3>& columns) {
  const auto& [frame, start, end] = columns;
  FrameTable::Row row{cells, grades.read(cells)};
  const bool ranged = !cells[start].empty() || !cells[end].empty();
  if (!ranged && cells[frame].empty()) return row;
  row.first = frame_in(table, cells, cells[frame].empty() ? start : frame);
  row.last = frame_in(table, cells, cells[frame].empty() ? end : frame);
  if (row.last < row.first) throw table.fault(cells, "the range ends before it starts.");
  return row;
}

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
  const std::array columns{table.id_column({"frame", "frame number"}),
                           table.id_column({"start", "start frame"}), table.id_column({"end", "end frame"})};
  const GradeColumn grades(table, question);
  FrameTable result;
  std::map<std::string, std::size_t> known;
  std::size_t listed = 0;
  table.for_each_row(
      [&](const CsvRow& cells) {
        if (cells[name].empty()) throw table.fault(cells, "the row names no video.");
        const Row row = row_in(table, cells, grades, columns);
        const bool whole = row.last == kMostFrames;
        // Among rows that do name frames, an empty cell is a slip, and must not grade a whole video.
        if (whole && row.grade && columns[0] && !columns[1])
          throw table.fault(cells, "the grade has no frame.");
        listed += whole ? 0 : row.last - row.first + 1;
        if (listed > kMostListed)
          throw table.fault(cells, fmt::format("a table may list {} frames at most.", kMostListed));
        const auto [entry, is_new] = known.try_emplace(cells[name], result.videos.size());
        if (is_new) result.videos.push_back({cells[name], {}, {}});
        Video& video = result.videos[entry->second];
        if (whole && video.whole && result.rows[*video.whole].grade != row.grade)
          throw table.fault(cells, "the whole video has another grade in an earlier line. Keep one.");
        const auto index = static_cast<std::uint32_t>(result.rows.size());
        if (whole) video.whole = index;
        for (std::uint32_t frame = row.first; !whole && frame <= row.last; ++frame)
          video.frames.push_back({frame, index});
        result.rows.push_back(row);
      },
      handle);
  for (Video& video : result.videos) settle(table, result.rows, video.frames, handle);
  return result;
}

}  // namespace saccade
