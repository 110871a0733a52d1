#include "study/store/media.h"

#include "base/files.h"
#include "study/store/database.h"

namespace saccade {

std::vector<Photo> MediaTable::photos(std::int64_t case_number) const {
  const auto read = [](const Row& row) {
    const Description description{row.get<Status>("status"), row.text("reason"), row.text("evidence"),
                                  row.get<std::uint64_t>("pixel_hash")};
    return Photo{row.text("path"),      row.text("name"),      row.text("part"),
                 row.text("file_hash"), row.text("extractor"), description};
  };
  return db.all(read, "SELECT * FROM media WHERE case_number = ? ORDER BY position", case_number);
}

void MediaTable::replace_photos(std::int64_t case_number, std::span<const Photo> photos) const {
  db.write([&] {
    db.execute("DELETE FROM media WHERE case_number = ?", case_number);
    for (std::size_t position = 0; const Photo& photo : photos) {
      const auto& [status, reason, evidence, pixel_hash] = photo.description;
      db.execute("INSERT INTO media VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)", photo.name,
                 lasting_path(photo.path), photo.file_hash, case_number, position++, photo.part, pixel_hash,
                 photo.extractor, status, reason, Blob{evidence});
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
  const auto read = [](const Row& row) {
    return StoredFrame{row.whole("number"), row.get<std::uint32_t>("frame"),
                       row.get<std::optional<double>>("seconds").value_or(NAN)};
  };
  return db.all(
      read, "SELECT number, frame, seconds FROM cases WHERE video = ? AND id <> video ORDER BY frame", video);
}

void MediaTable::tidy_videos() const {
  db.script(
      "UPDATE media SET group_name = (SELECT group_name FROM cases WHERE video = name) WHERE case_number IS "
      "NULL;"
      "DELETE FROM media WHERE case_number IS NULL AND group_name IS NULL");
}

}  // namespace saccade
