#pragma once

#include <filesystem>
#include <span>

#include "core/table/verdict.h"
#include "imaging/retina/findings.h"

namespace saccade {

/// The last four add up to the first. Ungradable and unreadable exams are referred too.
struct Tally {
  std::size_t exams = 0;
  std::size_t normal = 0;
  std::size_t suspect = 0;
  std::size_t ungradable = 0;
  std::size_t unreadable = 0;
};

[[nodiscard]] Tally tally_of(std::span<const Verdict> verdicts);

/// What run.json holds: enough to say which model made a decision, and to make it again.
struct RunRecord {
  std::optional<DetectorSet> detectors;  ///< Only fundus exams have them.
  ReferralLine line;
  std::string extractor;
  std::string model_source;  ///< Empty for the shipped model.
  std::string model_hash;
  double threshold;
  bool provisional;  ///< The site's grades are too few to support the threshold.
  bool findings;
  bool drawn;
  std::vector<std::filesystem::path> inputs;
  std::vector<std::filesystem::path> skipped;
  Tally tally;
  std::size_t specks = 0;  ///< Places on the camera whose marks the model discounts.
  std::string validation;  ///< What the study's audit shows of this model; empty if it shows nothing.
  std::string drift;       ///< Empty unless the cases are unlike the study's.
};

[[nodiscard]] std::string as_json(const RunRecord& run);

/// The referral line in a run's JSON record; nothing if Saccade did not write this file.
[[nodiscard]] std::optional<ReferralLine> recorded_line(const std::filesystem::path& path);

/// Likewise its extractor; empty if there is none.
[[nodiscard]] std::string recorded_extractor(const std::filesystem::path& path);

}  // namespace saccade
