#pragma once

#include <map>

#include "train/job.h"

namespace saccade {

/// Pastes real lesions into healthy eyes. The eyes with masks are all badly diseased and from one camera, so
/// from them alone a network learns to judge a spot by its company. A screening turns on the lone lesion.
class Grafter {
 public:
  /// Cuts out the lesions of the eyes with masks, and finds where the hosts have room for them.
  explicit Grafter(const Job& job);

  /// One of the job's hosts, most often with some lesions, and sometimes with drusen, which are none.
  [[nodiscard]] DataSet operator()(const DataSet& host, Random& random) const;

  /// A lesion, or a cluster of them, as the factor by which it changes the light under it.
  struct Graft {
    cv::Mat3f gain;
    cv::Mat1f gap;      ///< As in DataSet.
    cv::Mat1b diffuse;  ///< Likewise.
  };

 private:
  std::map<LesionType, std::vector<Graft>> grafts_;
  std::map<std::string, std::vector<cv::Point>> room_;  ///< By host: places clear of vessels and landmarks.
};

/// The eye, half of the time with drusen.
[[nodiscard]] DataSet with_drusen(const DataSet& eye, Random& random);

}  // namespace saccade
