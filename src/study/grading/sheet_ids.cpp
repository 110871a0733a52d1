#include "study/grading/sheet_ids.h"

#include <fmt/format.h>
#include <set>

#include "base/id_matcher.h"
#include "base/text.h"
#include "cases/photo_index.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

/// One row for each of the frames that this one covers and that no narrower one has.
void spread(const GradeSheet::Row& row, const std::string& video, std::span<const StoredFrame> frames,
            std::set<std::string>& listed, GradeSheet& sheet, std::vector<GradeSheet::Row>& rows) {
  bool any = false;
  for (const StoredFrame& frame : frames) {
    if (row.times && !row.times->holds(frame.seconds)) continue;
    any = true;
    if (const std::string id = Frame{video, frame.number}.id(); !listed.contains(id))
      rows.emplace_back(row).record.id = row.times ? *listed.insert(id).first : id;
  }
  if (!any) sheet.add_fault(row, fmt::format("the study has no frame of {} at those times.", video));
}

/// Digits that a spreadsheet dropped may have been anybody's: "2.02601E+11".
bool lost_digits(const std::string& cell, const std::string& id) {
  return is_rounded_id(cell) && parse_number(cell, true) != parse_number(id);
}

/// A row that names only a photograph goes to the exam that holds it.
void resolve_photographs(Store& store, GradeSheet& sheet) {
  std::optional<PhotoIndex> index;
  for (GradeSheet::Row& row : sheet.rows) {
    if (row.photo.empty() || row.record.id != without_extension(row.photo) ||
        store.cases.number_of(row.record.id))
      continue;
    if (!index) {
      index.emplace();
      store.media.for_each_photo_name([&](std::string name, std::string exam) {
        index->add({std::move(name), std::move(exam)});
      });
    }
    const std::vector<PhotoIndex::Entry> found = index->find(row.photo);
    if (found.size() == 1) std::tie(row.photo, row.record.id) = std::tie(found[0].name, found[0].exam);
    if (found.size() > 1)
      sheet.add_fault(row,
                      fmt::format(R"("{}" could be a photograph of "{}" or of "{}". Add a column "exam".)",
                                  row.photo, found[0].exam, found[1].exam));
  }
}

/// Frames are found under their video's name as the study spells it, with or without its folders.
void resolve_frames(Store& store, GradeSheet& sheet) {
  const std::vector<StoredVideo> videos = store.media.videos();
  const auto name_in_study = [&](const std::string& given) {
    const auto same_file = [&](const StoredVideo& video) {
      return fs::path(video.name).filename() == fs::path(given).filename();
    };
    const bool by_file = std::ranges::count(videos, given, &StoredVideo::name) == 0 &&
                         std::ranges::count_if(videos, same_file) == 1;
    return by_file ? std::ranges::find_if(videos, same_file)->name : given;
  };
  std::map<std::string, std::pair<std::string, std::vector<StoredFrame>>> known;  // by the name given
  std::set<std::string> listed;
  std::vector<GradeSheet::Row> rows;
  std::stable_partition(sheet.rows.begin(), sheet.rows.end(), std::not_fn(&GradeSheet::Row::whole_video));
  for (const GradeSheet::Row& row : sheet.rows) {
    const Frame given = row.whole_video ? Frame{row.record.id} : Frame::parse(row.record.id);
    auto& [name, frames] = known[given.video];
    if (name.empty()) frames = store.media.frames(name = name_in_study(given.video));
    if (frames.empty()) {
      rows.push_back(row);  // no video of the study, so its id must stand as it is
    } else if (row.whole_video) {
      spread(row, name, frames, listed, sheet, rows);
    } else if (given.video != row.record.id &&
               std::ranges::binary_search(frames, given.number, {}, &StoredFrame::number)) {
      rows.emplace_back(row).record.id = *listed.insert(Frame{name, given.number}.id()).first;
    } else {
      sheet.add_fault(
          row, fmt::format(R"(there is no frame "{}". The study has {} of that video, counted from 0.)",
                           row.record.id, counted(frames.size(), "frame")));
    }
  }
  sheet.rows = std::move(rows);
}

}  // namespace

Repairs resolve_ids(Store& store, GradeSheet& sheet) {
  if (store.profile().value_or(Profile()).source == Source::frames) resolve_frames(store, sheet);
  resolve_photographs(store, sheet);
  const auto exists = [&](const std::string& id) { return store.cases.number_of(id).has_value(); };
  Repairs repairs;
  std::vector<std::string> doubtful;
  for (const GradeSheet::Row& row : sheet.rows) {
    if (parse_number(row.record.id, true) || !exists(row.record.id)) doubtful.push_back(row.record.id);
  }
  if (doubtful.empty()) return repairs;
  IdMatcher matcher(doubtful);
  store.cases.for_each_id([&](std::string_view id) { matcher.offer(id); });
  const bool mangled = !std::ranges::all_of(doubtful, exists);
  std::ranges::sort(doubtful);

  for (GradeSheet::Row& row : sheet.rows) {
    std::string& id = row.record.id;
    if (!std::ranges::binary_search(doubtful, id)) continue;
    std::vector<std::string> meant = matcher.lookalikes(id);
    if (exists(id)) {
      // "7" is case 7, unless there is a sign that it once read "007".
      const auto asked_instead = [&](const std::string& other) {
        return store.grades.query(store.cases.number_of(other).value()) &&
               !std::ranges::binary_search(doubtful, other);
      };
      if (meant.empty() || !(mangled || std::ranges::any_of(meant, asked_instead))) continue;
      meant.insert(meant.begin(), id);
    }
    // Unless the study itself asked for that very case.
    if (meant.size() == 1 && lost_digits(id, meant.front()) &&
        !store.grades.query(store.cases.number_of(meant.front()).value())) {
      sheet.add_fault(row, rounded_id_fault(id));
      continue;
    }
    if (meant.size() == 1) repairs.emplace_back(std::exchange(id, meant.front()), meant.front());
    if (meant.empty()) sheet.add_fault(row, fmt::format(R"(the study has no case "{}".)", id));
    if (meant.size() > 1)
      sheet.add_fault(row, fmt::format(R"("{}" could be case "{}". Save the column of cases as text.)", id,
                                       fmt::join(meant, R"(" or ")")));
  }
  return repairs;
}

}  // namespace saccade
