#pragma once

#include <map>
#include <memory>

#include "base/error.h"
#include "cases/case.h"

namespace saccade {

/// An upright picture, which may have been reduced as it was read.
struct Picture {
  std::span<const std::uint8_t> rgb;  ///< Row after row.
  int width;
  int height;
  int own_width;  ///< Before it was reduced.
  int own_height;
};

/// What to bring back from a picture besides its description.
struct Wanted {
  std::string calibration;  ///< The weights of the model's Correction. The evidence does not depend on them.
  bool findings = false;
  bool report_picture = false;  ///< pictures["report"], a JPEG.
  bool sheet = false;           ///< pictures["sheet"], a PNG.
  bool masks = false;           ///< Further PNG pictures, at the photograph's own size.
  /// If set, nothing is described, and pictures["view"] is a JPEG whose shorter side was not reduced below
  /// this.
  int view_side = 0;
  bool occlusions = false;
  std::string network;  ///< Profile::network.
  /// If set, nothing is described, and pictures["clip"] is an MP4 of the frames, with so many a second.
  double clip_rate = 0;
  /// If set, this JSON is a result, and pictures["pdf"] and ["dcm"] are its page. See app/worker/record.h.
  std::string record;
};

/// A lesion candidate or a landmark, in the upright photograph's own pixels.
struct Finding {
  enum class Shown { no, as_possible, as_likely };

  std::string kind;
  float x = 0;
  float y = 0;
  float area = 0;
  float probability = 0;
  std::string type;  ///< Of a lesion, if it is named.
  Shown shown = Shown::no;
};

/// The evidence with one place left out. How far the score then falls is what that place added to it.
struct Occlusion {
  float x = 0;  ///< As of a Finding.
  float y = 0;
  float area = 0;
  std::string evidence;
};

/// The fault is not the picture's, so it ends the whole job.
class NetworkFault : public Error {
  using Error::Error;
};

struct Profile;

struct Described {
  Description description;
  std::vector<Finding> findings;
  std::map<std::string, std::string> pictures;
  // The worker fills these in, with the pixels' hash and a plain report picture or sheet where there is none.
  int own_width = 0;
  std::uint32_t frame = 0;
  double seconds = NAN;

  std::vector<Occlusion> occlusions;  ///< If they were wanted, and the describer can give them.
};

/// The half of an extractor that sees pixels. It runs in a worker process, and each thread has its own.
class Describer {
 public:
  virtual ~Describer() = default;
  [[nodiscard]] virtual Described describe(const Picture& picture, const Wanted& wanted) = 0;
  /// A still is not reduced below this as it is read.
  [[nodiscard]] virtual int least_side(const Wanted& /*wanted*/) { return 1024; }

  const Profile* profile = nullptr;  ///< The one that it serves.
};

/// In the order of listed_extractors(). Only the worker program has this; cmake/Extractors.cmake writes it.
[[nodiscard]] std::vector<std::unique_ptr<Describer> (*)()> listed_describers();

}  // namespace saccade
