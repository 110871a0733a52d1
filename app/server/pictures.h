#pragma once

#include <atomic>
#include <deque>

#include "app/server/in_turn.h"
#include "jobs/worker.h"
#include "study/store/store.h"

// A case's pictures. Files are decoded in worker processes and sent as fresh JPEG, so the page never gets a
// file's own bytes or tags. A file that is no longer the one that was added is refused.
namespace saccade {

class Photographs {
 public:
  Photographs(const Context& context, const std::string& service);

  /// Throws Refusal with the cause.
  [[nodiscard]] Described read(const Photo& photo, const Wanted& wanted);

 private:
  std::deque<InTurn<Worker>> workers_;
  std::atomic<std::size_t> turn_ = 0;
};

class Frames {
 public:
  /// On either side of a frame.
  static constexpr std::size_t kNeighbours = 2;

  Frames(InTurn<Store>& study, Worker worker);

  /// The frame among its neighbours. Empty if the study has only its features.
  [[nodiscard]] std::vector<StoredFrame> around(const StoredCase& one);
  /// Throws Refusal with the cause.
  [[nodiscard]] std::string jpeg(const StoredCase& one);
  /// Up to `count` of the frames that are cases, from this one on. One that cannot be read is empty.
  [[nodiscard]] std::vector<std::string> jpegs(const std::string& video, std::uint32_t first,
                                               std::size_t count);
  [[nodiscard]] Described describe(const StoredCase& one, const Wanted& wanted);

 private:
  struct IndexedVideo {
    StoredVideo video;
    std::vector<StoredFrame> frames;
    bool timed;  ///< Times tell its frames apart, so it can be sought in.
  };
  struct FrameCache {
    Worker worker;
    std::map<std::string, std::filesystem::file_time_type> checked;  ///< By hash and path.
    std::deque<std::pair<std::int64_t, std::string>> recent;
  };

  [[nodiscard]] std::shared_ptr<const IndexedVideo> video_of(const StoredCase& one);
  [[nodiscard]] std::shared_ptr<const IndexedVideo> video_with(const std::string& name, std::uint32_t frame);
  /// Throws Refusal if the file is no longer the one that was added.
  [[nodiscard]] static Replies read(FrameCache& cache, const IndexedVideo& indexed,
                                    std::span<const StoredFrame> frames,
                                    const Wanted& wanted = {.view_side = 1});

  InTurn<Store>& study_;
  InTurn<std::map<std::string, std::shared_ptr<const IndexedVideo>>> videos_;
  InTurn<FrameCache> cache_;
};

}  // namespace saccade
