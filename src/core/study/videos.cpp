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

std::vector<StoredFrame> stored_frames(Study& study, const std::string& video) {
  std::vector<StoredFrame> frames;
  study.read([&] {
    // "$" is the character after "#", so this is a range of the index.
    auto& row = study.database().query(
        "SELECT id, number, seconds FROM cases WHERE id > ?1 || '#' AND id < ?1 || '$'", video);
    while (row.executeStep()) {
      const auto [name, frame] = split_frame_id(row.getColumn(0).getText());
      if (name == video)
        frames.push_back(
            {row.getColumn(1).getInt64(), frame, row.isColumnNull(2) ? NAN : row.getColumn(2).getDouble()});
    }
  });
  std::ranges::sort(frames, {}, &StoredFrame::frame);
  return frames;
}

std::vector<std::string> frames_of(Study& study, const std::string& video) {
  std::vector<std::string> ids;
  for (const StoredFrame& one : stored_frames(study, video)) ids.push_back(frame_id(video, one.frame));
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
