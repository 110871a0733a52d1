#pragma once

#include <atomic>
#include <deque>

#include "app/server/in_turn.h"
#include "core/study/cases.h"
#include "core/study/videos.h"
#include "imaging/analyse/video.h"
#include "imaging/analyse/worker.h"

// A case's pictures. Files are decoded in worker processes and sent as fresh JPEG, so the page never gets a
// file's own bytes or tags. A file that is no longer the one that was added is refused.
namespace saccade {

class Photographs {
 public:
  explicit Photographs(const WorkerOptions& options);

  /// Throws Refusal with the cause.
  [[nodiscard]] PhotoResult read(const StoredPhoto& photo, const Wanted& wanted);

 private:
  std::deque<InTurn<Worker>> workers_;
  std::atomic<std::size_t> turn_ = 0;
};

class Frames {
 public:
  /// On either side of a frame.
  static constexpr std::size_t kNeighbours = 2;

  Frames(InTurn<Study>& study, VideoWorker worker);

  /// The frame among its neighbours. Empty if the study has only its features.
  [[nodiscard]] std::vector<StoredFrame> around(const StoredCase& one);
  /// Throws Refusal with the cause.
  [[nodiscard]] std::string jpeg(const StoredCase& one);

 private:
  struct Reel {
    StoredVideo video;
    std::vector<StoredFrame> frames;
    bool timed;  ///< Times tell its frames apart, so it can be sought in.
  };
  struct Projector {
    VideoWorker worker;
    std::map<std::string, std::filesystem::file_time_type> checked;  ///< By hash and path.
    std::deque<std::pair<std::int64_t, std::string>> recent;
  };

  [[nodiscard]] std::shared_ptr<const Reel> reel_of(const StoredCase& one);

  InTurn<Study>& study_;
  InTurn<std::map<std::string, std::shared_ptr<const Reel>, std::less<>>> reels_;
  InTurn<Projector> projector_;
};

}  // namespace saccade
