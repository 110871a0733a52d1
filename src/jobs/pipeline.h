#pragma once

#include "jobs/journal.h"
#include "jobs/worker.h"
#include "sources/videos.h"

namespace saccade {

/// From photographs and videos to cases with features. Each file is one job. Its replies come from the
/// journal if the file has not changed since, and otherwise from the workers or the cluster; always in input
/// order.
class Pipeline {
 public:
  Pipeline(const Context& context, const Profile& profile, Wanted wanted = {}, Journal* journal = nullptr)
      : context_(context), profile_(profile), wanted_(std::move(wanted)), journal_(journal) {
    wanted_.network = profile.network;
  }

  /// Describes the photographs that this extractor has not, and gives each exam its status and features.
  /// `on_finished` hears how many exams are.
  void analyse(std::span<Case> exams, const std::function<void(std::size_t)>& on_finished = {},
               const std::function<void(const Photo&, const Described&)>& on_photo = {});

  /// `take` gets one case for each frame of a video that is wanted. If it cannot be read to its end, the
  /// first frame that is missing, and each listed one after it, is an unreadable case that says why. Throws
  /// Error if a complete video has no such frame as one that is listed.
  void analyse(std::span<const Video> videos, const std::function<void(std::vector<Case>)>& take);

  std::size_t analysed = 0;  ///< Photographs or videos.
  std::size_t resumed = 0;   ///< Those of them that came from the journal.

 private:
  void run(std::span<const PictureJob> jobs, const Deliver& deliver,
           const std::function<void(std::uint32_t)>& tick);

  const Context& context_;
  const Profile& profile_;
  Wanted wanted_;
  Journal* journal_;
};

}  // namespace saccade
