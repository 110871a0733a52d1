#include "core/study/videos.h"

#include "core/study/database.h"
#include "core/table/frame_table.h"

namespace saccade {

std::vector<StoredVideo> stored_videos(Study& study) {
  std::vector<StoredVideo> videos;
  study.read([&] {
    for (auto& row = study.database().query("SELECT name, path, file_hash, group_name, frames FROM videos");
         row.executeStep();) {
      videos.push_back({row.getColumn(0).getString(), row.getColumn(1).getString(),
                        row.getColumn(2).getString(), row.getColumn(3).getString(), std::nullopt});
      if (!row.isColumnNull(4)) videos.back().frames = row.getColumn(4).getUInt();
    }
  });
  return videos;
}

void store_video(Study& study, const StoredVideo& video) {
  study.write([&] {
    study.database().execute("REPLACE INTO videos VALUES (?, ?, ?, ?, ?)", video.name, video.path,
                             video.file_hash, video.group, video.frames);
  });
}

std::vector<std::string> frames_of(Study& study, const std::string& video) {
  std::vector<std::string> ids;
  study.read([&] {
    // "$" is the character after "#", so this is a range of the index.
    auto& row = study.database().query(
        "SELECT id FROM cases WHERE id > ?1 || '#' AND id < ?1 || '$' ORDER BY number", video);
    while (row.executeStep()) {
      if (std::string id = row.getColumn(0).getString(); split_frame_id(id).video == video)
        ids.push_back(std::move(id));
    }
  });
  return ids;
}

void forget_empty_videos(Study& study) {
  study.write([&] {
    study.database().execute(
        "DELETE FROM videos WHERE NOT EXISTS (SELECT * FROM cases WHERE id > name || '#' AND id < name || "
        "'$')");
    study.database().execute(
        "UPDATE videos SET group_name = (SELECT group_name FROM cases WHERE id > name || '#' AND id < name "
        "|| '$')");
  });
}

}  // namespace saccade
