#include "study/store/media.h"

#include "base/files.h"
#include "study/store/database.h"
#include "study/store/grades.h"

namespace saccade {

static StoredFrame frame_in(const Row& row) {
  return {row.whole("number"), row.get<std::uint32_t>("frame"),
          row.get<std::optional<double>>("seconds").value_or(NAN)};
}

std::vector<Photo> MediaTable::photos(std::int64_t case_number) const {
  const auto read = [&](const Row& row) {
    const std::filesystem::path path = row.text("path");
    const Description description{row.get<Status>("status"), row.text("reason"), row.text("evidence"),
                                  row.get<std::uint64_t>("pixel_hash")};
    return Photo{path.empty() || path.is_absolute() ? path : kept_folder() / path,
                 row.text("name"),
                 row.text("part"),
                 row.text("file_hash"),
                 row.text("extractor"),
                 description};
  };
  return db.all(read, "SELECT * FROM media WHERE case_number = ? ORDER BY position", case_number);
}

std::filesystem::path MediaTable::kept_folder() const { return lasting_path(db.path()) += ".photos"; }

bool MediaTable::is_kept(const Photo& photo) const {
  return !photo.file_hash.empty() && photo.path.filename() == photo.file_hash &&
         photo.path == kept_path(photo.file_hash);
}

std::filesystem::path MediaTable::kept_path(const std::string& file_hash) const {
  return kept_folder() / file_hash.substr(0, 2) / file_hash;
}

std::vector<std::string> MediaTable::kept_hashes() const {
  return db.list<std::string>(
      "SELECT DISTINCT file_hash FROM media WHERE path = substr(file_hash, 1, 2) || '/' || file_hash");
}

void MediaTable::for_each_photo_name(const std::function<void(std::string, std::string)>& visit) const {
  db.each([&](const Row& row) { visit(row.get<std::string>("name"), row.get<std::string>("id")); },
          "SELECT name, id FROM media JOIN cases ON number = case_number");
}

void MediaTable::replace_photos(std::int64_t case_number, std::span<const Photo> photos) const {
  db.write([&] {
    db.execute("DELETE FROM media WHERE case_number = ?", case_number);
    for (std::size_t position = 0; const Photo& photo : photos) {
      const auto& [status, reason, evidence, pixel_hash] = photo.description;
      db.execute("INSERT INTO media VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)", photo.name,
                 is_kept(photo) ? photo.path.lexically_relative(kept_folder()) : lasting_path(photo.path),
                 photo.file_hash, case_number, position++, photo.part, pixel_hash, photo.extractor, status,
                 reason, Blob{evidence});
    }
  });
}

std::vector<std::int64_t> MediaTable::cases_with_file(const std::string& file_hash) const {
  return db.list(
      "SELECT case_number FROM media WHERE file_hash = nullif(?, '') AND case_number NOT NULL LIMIT 8",
      file_hash);
}

std::optional<std::int64_t> MediaTable::case_with_picture(std::uint64_t pixel_hash,
                                                          const std::string& not_id) const {
  return db.value<std::optional<std::int64_t>>(
      "SELECT number FROM media JOIN cases ON number = case_number WHERE pixel_hash = ? AND id <> ?",
      pixel_hash, not_id);
}

std::vector<StoredVideo> MediaTable::videos() const {
  const auto read = [](const Row& row) {
    return StoredVideo{row.text("name"), row.text("path"), row.text("file_hash"), row.text("group_name"),
                       row.get<std::optional<std::uint32_t>>("frames")};
  };
  return db.all(read, "SELECT * FROM media WHERE case_number IS NULL ORDER BY rowid");
}

void MediaTable::put(const StoredVideo& video) const {
  db.execute("REPLACE INTO media (name, path, file_hash, group_name, frames) VALUES (?, ?, ?, ?, ?)",
             video.name, video.path, video.file_hash, video.group, video.frames);
}

std::vector<StoredFrame> MediaTable::frames(const std::string& video) const {
  return db.all(frame_in,
                "SELECT number, frame, seconds FROM cases WHERE video = ? AND id <> video ORDER BY frame",
                video);
}

std::vector<FrameState> MediaTable::frame_states(const std::string& video, std::uint32_t first,
                                                 std::uint32_t last) const {
  const auto read = [](const Row& row) {
    return FrameState{frame_in(row), row.get<Status>("status"), holding_in(row), row.get<bool>("blinded")};
  };
  return db.all(read,
                "SELECT cases.number AS number, frame, seconds, status, holds_least, holds_most, "
                "holds_label, holds_signs, blinded "
                "FROM cases LEFT JOIN grades ON grades.number = "
                "(SELECT max(number) FROM grades WHERE case_number = cases.number AND question = asked()) "
                "WHERE video = ? AND frame BETWEEN ? AND ? ORDER BY frame",
                video, first, last);
}

std::vector<VideoProgress> MediaTable::progress(bool only_reserved) const {
  const auto read = [](const Row& row) {
    return VideoProgress{row.text("video"), row.get<std::size_t>("frames"), row.get<std::size_t>("graded"),
                         row.get<bool>("reserved")};
  };
  return db.all(
      read,
      "SELECT video, count(*) AS frames, max(reserved) AS reserved, sum(status = 2 OR (SELECT holds_least "
      "FROM grades "
      "WHERE case_number = cases.number AND question = asked() ORDER BY number DESC) NOT NULL) AS graded "
      "FROM cases NOT INDEXED WHERE video NOT NULL AND reserved >= ? GROUP BY video",
      only_reserved);
}

void MediaTable::tidy_videos() const {
  db.script(
      "UPDATE media SET group_name = (SELECT group_name FROM cases WHERE video = name) WHERE case_number IS "
      "NULL;"
      "DELETE FROM media WHERE case_number IS NULL AND group_name IS NULL");
}

}  // namespace saccade
