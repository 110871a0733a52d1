#pragma once

#include "cases/profile.h"
#include "extract/describer.h"

namespace saccade {

// What a program and its worker say to each other, as CBOR.

/// One photograph or video to read.
struct PictureJob {
  std::string path;
  Wanted wanted;
  bool whole = true;
  std::vector<std::uint32_t> frames;  ///< Unless whole: those that are wanted, in rising order.
  std::vector<double> times;  ///< For views: those frames' times, if times tell this video's frames apart.

  std::uint32_t key_frame = 0;  ///< Of a clip: it comes as pictures["view"] too.

  /// For pictures of these frames, each of which has a `number` and `seconds`. Seeking needs a video that
  /// is_timed().
  static PictureJob for_views(const std::string& video, const auto& wanted_frames, bool seek) {
    PictureJob job{video, {.view_side = 1}, false};
    for (const auto& frame : wanted_frames) {
      job.frames.push_back(frame.number);
      if (seek) job.times.push_back(frame.seconds);
    }
    return job;
  }
  static PictureJob parse(std::string_view bytes);
  [[nodiscard]] std::string serialise() const;
};

/// Whether times tell all these frames apart.
[[nodiscard]] bool is_timed(const auto& frames) {
  return std::ranges::adjacent_find(frames, [](const auto& one, const auto& next) {
           return !(one.seconds < next.seconds);
         }) == frames.end();
}

/// A photograph gets one, and a video one for every few frames.
struct Reply {
  std::vector<Described> items;
  std::uint32_t read = 0;  ///< How many pictures have been read so far, wanted or not.
  bool last = true;
  std::string fault;   ///< In the last: why the file could not be read to its end.
  bool fatal = false;  ///< The fault is a NetworkFault.

  static Reply parse(std::string_view bytes);
  [[nodiscard]] std::string serialise() const;
};

/// "VERSION/EXTRACTOR". Workers that serve the same give the same replies.
[[nodiscard]] std::string service_for(const Profile& profile);
/// The extractor's name. Throws Error unless this program offers that service.
[[nodiscard]] std::string extractor_served(const std::string& service);

}  // namespace saccade
