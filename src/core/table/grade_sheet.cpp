#include "core/table/grade_sheet.h"

#include <algorithm>
#include <tuple>

#include "core/table/csv_writer.h"
#include "core/table/frame_table.h"
#include "core/table/grade_table.h"
#include "core/table/text.h"

namespace saccade {

namespace {

bool is_blinded(const CsvReader& table, const CsvRow& row, std::optional<std::size_t> column) {
  const std::string word = keyword(row[column]);
  if (word == "no" || word == "false" || word == "0") return false;
  if (word.empty() || word == "yes" || word == "true" || word == "1") return true;
  throw table.fault(
      row, fmt::format(R"("{}" does not say whether the grade was blinded. Use yes or no.)", row[column]));
}

void read_frames(const CsvReader& table, ReferralLine line, const CsvReader::FaultHandler& handle,
                 GradeSheet& sheet) {
  const FrameTable frames = FrameTable::read(table, line, handle);
  const auto grader = table.column("grader");
  const auto blinded = table.column("blinded");
  const auto note = table.column("note");
  const auto add = [&](std::string id, const FrameTable::Row& row, bool whole) {
    if (!row.grade) return;
    const CsvRow& cells = row.cells;
    GradeRecord record{.id = std::move(id),
                       .grade = *row.grade,
                       .grader = cells[grader],
                       .blinded = is_blinded(table, cells, blinded),
                       .note = cells[note]};
    sheet.rows.push_back({cells.line, std::move(record), "", whole});
  };
  for (const FrameTable::Video& video : frames.videos) {
    for (const auto& [number, row] : video.frames) add(frame_id(video.name, number), frames.rows[row], false);
    if (video.whole) add(video.name, frames.rows[*video.whole], true);
  }
  sheet.ungraded = std::ranges::count_if(frames.rows, [](const FrameTable::Row& row) { return !row.grade; });
}

}  // namespace

GradeSheet GradeSheet::read(const std::filesystem::path& path, ReferralLine line) {
  const CsvReader table(path, {"case", "exam", "image", "id", "video"});
  auto id = case_column(table);
  if (!id && !table.column("image")) id = table.column("id");
  const auto image = table.column("image");
  const auto eye = table.column("eye");
  const auto grader = table.column("grader");
  const auto time = table.column("time");
  const auto strategy = table.column("strategy");
  const auto model = table.column("model");
  const auto blinded = table.column("blinded");
  const auto note = table.column("note");
  const GradeColumn typed(table, line);
  const GradeColumn exported(table, ReferralLine::any);  // a log spells out any other line
  typed.require();

  GradeSheet sheet{path};
  const auto note_fault = [&](const CsvRow& row, const Error& fault) {
    sheet.faults[row.line] = fault.what();
  };
  if (FrameTable::describes(table)) {
    read_frames(table, line, note_fault, sheet);
    return sheet;
  }
  table.for_each_row(
      [&](const CsvRow& row) {
        const bool from_log = strategy && model && !row[time].empty();
        const std::optional<Grade> grade = (from_log ? exported : typed).read(row);
        if (!grade) {
          ++sheet.ungraded;
          return;
        }
        const std::string name = row[id].empty() ? without_extension(row[image]) : row[id];
        if (name.empty()) throw table.fault(row, "the grade has no case.");
        sheet.rows.push_back({row.line,
                              {name, *grade, row[grader], row[time], from_log ? row[strategy] : "",
                               from_log ? row[model] : "", is_blinded(table, row, blinded), row[note]},
                              row[image] + row[eye]});
        sheet.is_log = sheet.is_log || from_log;
      },
      note_fault);
  return sheet;
}

void GradeSheet::merge_repeats() {
  if (is_log) return;
  std::map<std::tuple<std::string, std::string, std::string>, std::size_t> firsts;
  std::vector<Row> merged;
  for (Row& row : rows) {
    const GradeRecord& record = row.record;
    const auto [entry, is_new] = firsts.try_emplace({record.id, record.grader, record.time}, merged.size());
    if (is_new) {
      merged.push_back(std::move(row));
      continue;
    }
    Row& first = merged[entry->second];
    if (row.part.empty() && first.record.grade != record.grade) {
      faults[row.line] = fmt::format(R"({}, line {}: case "{}" has another grade in line {}. Keep one.)",
                                     path.string(), row.line, record.id, first.line);
    }
    first.record.grade = first.record.grade.with(record.grade);
  }
  rows = std::move(merged);
}

void GradeSheet::check() const {
  if (faults.empty()) return;
  std::vector<std::string> lines;
  for (const auto& entry : faults) lines.push_back(entry.second);
  throw Errors(std::move(lines), fmt::format("{} has {}. Nothing was imported.", path.string(),
                                             counted(faults.size(), "bad line")));
}

std::string grade_log_csv(const std::vector<GradeRecord>& log, ReferralLine line) {
  std::string text = csv_line({"case", "grade", "grader", "time", "strategy", "model", "blinded", "note"});
  for (const GradeRecord& entry : log) {
    text += csv_line({entry.id, entry.grade.exact_text(line), entry.grader, entry.time, entry.strategy,
                      entry.model, entry.blinded ? "yes" : "no", entry.note});
  }
  return text;
}

}  // namespace saccade
