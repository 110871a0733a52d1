#include "core/study/sheet_ids.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/study/cases.h"
#include "core/study/database.h"
#include "core/study/videos.h"
#include "core/table/frame_table.h"
#include "core/table/id_matcher.h"
#include "core/table/text.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

bool is_asked(Study& study, const std::string& id) {
  return study.database().count(
             "SELECT count(*) FROM queries JOIN cases ON number = case_number WHERE id = ?", id) > 0;
}

/// Frames are found under their video's name as the study spells it, with or without its folders.
void resolve_frames(Study& study, GradeSheet& sheet) {
  std::map<std::string, std::vector<std::string>> frames;
  const std::vector<StoredVideo> videos = stored_videos(study);
  const auto name_in_study = [&](std::string_view given) {
    const auto same_file = [&](const StoredVideo& video) {
      return fs::path(video.name).filename() == fs::path(given).filename();
    };
    const bool by_file = std::ranges::count(videos, given, &StoredVideo::name) == 0 &&
                         std::ranges::count_if(videos, same_file) == 1;
    return by_file ? std::ranges::find_if(videos, same_file)->name : std::string(given);
  };
  std::map<std::string, std::string, std::less<>> names;
  std::set<std::string> listed;
  std::vector<GradeSheet::Row> rows;
  std::stable_partition(sheet.rows.begin(), sheet.rows.end(), std::not_fn(&GradeSheet::Row::whole_video));
  for (GradeSheet::Row& row : sheet.rows) {
    const auto [given, frame] = row.whole_video ? FrameName{row.record.id, 0} : split_frame_id(row.record.id);
    auto name = names.find(given);
    if (name == names.end()) name = names.emplace(given, name_in_study(given)).first;
    const auto [known, is_new] = frames.try_emplace(name->second);
    if (is_new) known->second = frames_of(study, name->second);
    const std::string id = frame_id(name->second, frame);
    if (known->second.empty()) {
      rows.push_back(row);  // no video of the study, so its id must stand as it is
    } else if (row.whole_video) {
      for (const std::string& each : known->second) {
        if (!listed.contains(each)) rows.emplace_back(row).record.id = each;
      }
    } else if (given.size() < row.record.id.size() && case_number(study, id)) {
      rows.emplace_back(row).record.id = *listed.insert(id).first;
    } else {
      sheet.faults.try_emplace(
          row.line,
          fmt::format(
              R"({}, line {}: there is no frame "{}". The study has {} of that video, counted from 0.)",
              sheet.path.string(), row.line, row.record.id, counted(known->second.size(), "frame")));
    }
  }
  sheet.rows = std::move(rows);
}

}  // namespace

Repairs resolve_ids(Study& study, GradeSheet& sheet) {
  if (study.extractor().value_or(Extractor()).is_video()) resolve_frames(study, sheet);
  Repairs repairs;
  std::vector<std::string> doubtful;
  for (const GradeSheet::Row& row : sheet.rows) {
    if (parse_number(row.record.id, true) || !case_number(study, row.record.id))
      doubtful.push_back(row.record.id);
  }
  if (doubtful.empty()) return repairs;
  IdMatcher matcher(doubtful);
  for (auto& row = study.database().query("SELECT id FROM cases"); row.executeStep();)
    matcher.offer(row.getColumn(0).getText());
  const bool mangled =
      std::ranges::any_of(doubtful, [&](const std::string& cell) { return !case_number(study, cell); });
  std::ranges::sort(doubtful);

  for (GradeSheet::Row& row : sheet.rows) {
    std::string& id = row.record.id;
    if (!std::ranges::binary_search(doubtful, id)) continue;
    std::vector<std::string> meant = matcher.lookalikes(id);
    if (case_number(study, id)) {
      // "7" is case 7, unless there is a sign that it once read "007".
      const auto asked_instead = [&](const std::string& other) {
        return is_asked(study, other) && !std::ranges::binary_search(doubtful, other);
      };
      if (meant.empty() || !(mangled || std::ranges::any_of(meant, asked_instead))) continue;
      meant.insert(meant.begin(), id);
    }
    if (meant.size() == 1) {
      repairs.emplace_back(std::exchange(id, meant.front()), meant.front());
      continue;
    }
    sheet.faults[row.line] =
        fmt::format("{}, line {}: ", sheet.path.string(), row.line) +
        (meant.empty() ? fmt::format(R"(the study has no case "{}".)", id)
                       : fmt::format(R"("{}" could be case "{}". Save the column of cases as text.)", id,
                                     fmt::join(meant, R"(" or ")")));
  }
  return repairs;
}

}  // namespace saccade
