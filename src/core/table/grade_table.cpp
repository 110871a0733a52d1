#include "core/table/grade_table.h"

#include <algorithm>
#include <cctype>

#include "core/table/frame_table.h"
#include "core/table/libsvm.h"
#include "core/table/text.h"

namespace saccade {

std::string without_extension(const std::string& path) {
  constexpr std::size_t kLongest = 6;  // ".dicom"
  const std::string extension = std::filesystem::path(path).extension();
  const bool real =
      extension.size() > 1 && extension.size() <= kLongest &&
      std::isalpha(static_cast<unsigned char>(extension[1])) != 0 &&
      std::all_of(extension.begin() + 1, extension.end(), [](unsigned char c) { return std::isalnum(c); });
  return real ? path.substr(0, path.size() - extension.size()) : path;
}

namespace {

std::map<std::string, GradedCase> read_frame_grades(const CsvReader& table, ReferralLine line,
                                                    std::optional<std::size_t> subgroup_column) {
  const auto group = table.id_column({"patient", "group"});
  const FrameTable frames = FrameTable::read(table, line);
  std::map<std::string, GradedCase> cases;
  for (const FrameTable::Video& video : frames.videos) {
    if (video.whole && frames.rows[*video.whole].grade)
      throw table.fault(frames.rows[*video.whole].cells, "give the grade a frame, or a start and an end.");
    for (const auto& [number, index] : video.frames) {
      const auto& [row, grade, first, last] = frames.rows[index];
      if (!grade) continue;
      GradedCase& graded =
          cases[frame_id(video.name, number)] = {*grade, row[group].empty() ? video.name : row[group], {}};
      if (!row[subgroup_column].empty()) graded.subgroups.insert(lower_case(row[subgroup_column]));
    }
  }
  return cases;
}

}  // namespace

std::map<std::string, GradedCase> read_grade_table(const CsvReader& table, ReferralLine line,
                                                   std::optional<std::size_t> subgroup_column) {
  const auto id = case_column(table);
  const auto image = table.column("image");
  const auto group = table.id_column({"patient", "group"});
  const GradeColumn grades(table, line);
  grades.require();
  if (!image && FrameTable::describes(table)) return read_frame_grades(table, line, subgroup_column);

  std::map<std::string, GradedCase> cases;
  std::size_t count = 0;
  table.for_each_row([&](const CsvRow& row) {
    ++count;
    const std::optional<Grade> grade = grades.read(row);
    if (!grade) return;
    const std::string name = !id && !image     ? row_id(table.path(), count)
                             : row[id].empty() ? without_extension(row[image])
                                               : row[id];
    if (name.empty()) throw table.fault(row, "the grade has no case.");
    GradedCase& graded = cases.try_emplace(name, GradedCase{*grade, name, {}}).first->second;
    graded.grade = graded.grade.with(*grade);
    if (!row[group].empty()) graded.group = row[group];
    if (!row[subgroup_column].empty()) graded.subgroups.insert(lower_case(row[subgroup_column]));
  });
  return cases;
}

std::map<std::string, GradedCase> read_grades(const std::filesystem::path& path, ReferralLine line,
                                              std::string_view subgroup_column) {
  if (subgroup_column.empty() && is_libsvm(path)) {
    std::map<std::string, GradedCase> cases;
    for (const Case& one : read_libsvm(path, {}, line).cases)
      cases[one.id] = {one.grade.value(), one.group, {}};
    return cases;
  }
  const CsvReader table(path, {"case", "exam", "image", "video", "grade", "label"});
  return read_grade_table(
      table, line,
      subgroup_column.empty() ? std::nullopt : std::optional(table.required_column(subgroup_column)));
}

std::optional<std::size_t> case_column(const CsvReader& table) {
  return table.column("image") ? table.id_column({"exam", "case"}) : table.id_column({"case", "exam"});
}

}  // namespace saccade
