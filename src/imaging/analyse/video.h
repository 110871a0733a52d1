#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include "imaging/analyse/exam.h"
#include "imaging/analyse/journal.h"
#include "imaging/analyse/video_messages.h"
#include "imaging/analyse/worker_process.h"

namespace saccade {

/// A video to be analysed.
struct Video {
  struct Listed {
    std::uint32_t frame;
    std::optional<Grade> grade;
    std::size_t line;  ///< Of the table.
  };

  std::string name;  ///< What its frames' ids start with.
  std::filesystem::path path;
  std::string group;
  bool whole = true;           ///< Otherwise only the listed frames are cases.
  std::optional<Grade> grade;  ///< Of the frames that are not listed with another.
  std::vector<Listed> listed;  ///< In rising order.
  std::filesystem::path table;

  [[nodiscard]] std::optional<Grade> grade_of(std::uint32_t frame) const;
};

/// Of a file, or of a folder of frames.
[[nodiscard]] std::string hash_of_video(const std::filesystem::path& path);

/// Streams videos through a worker process, which describes frames on several threads.
class VideoWorker {
 public:
  /// A journal keeps each video that was analysed to its end.
  VideoWorker(WorkerOptions options, int threads, Journal* journal = nullptr)
      : options_(std::move(options)), threads_(threads), journal_(journal) {}

  /// One exam for each frame that is wanted. If the video cannot be read to its end, the first frame that is
  /// missing, and each listed one after it, is an unreadable exam that says why. Throws Error if a complete
  /// video has no such frame as one that is listed. `progress` hears how many more frames were read.
  [[nodiscard]] std::vector<Exam> analyse(const Video& video,
                                          const std::function<void(std::size_t)>& progress = {});

  /// JPEG files of those of these frames, in rising order, that can be read. `times` are as in a
  /// VideoRequest.
  [[nodiscard]] std::map<std::uint32_t, std::string> pictures(const std::filesystem::path& path,
                                                              std::vector<std::uint32_t> frames,
                                                              std::vector<double> times);

 private:
  struct Ending {
    std::uint32_t frames = 0;  ///< That were read.
    std::string fault;
  };

  Ending run(VideoRequest request, const std::function<void(FrameBatch&)>& take);
  Ending run_or_recall(VideoRequest request, const std::function<void(FrameBatch&)>& take);

  WorkerOptions options_;
  int threads_;
  Journal* journal_;
  std::unique_ptr<WorkerProcess> process_;
};

}  // namespace saccade
