#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/table/grade.h"
#include "imaging/retina/findings.h"

// Each command returns its exit status, or throws Error when nothing was done.
namespace saccade {

enum ExitStatus { kDone = 0, kSomeUnreadable = 1, kNothingDone = 2 };

/// What `screen` and `features` share.
struct BatchOptions {
  std::vector<std::filesystem::path> inputs;
  std::filesystem::path output;
  DetectorSet detectors = DetectorSet::standard;
  ReferralLine line = ReferralLine::any;
  int threads = 1;
};

struct ScreenOptions {
  BatchOptions batch;
  bool findings = false;
  bool drawn = false;  ///< The report says that the eyes are drawings.
};

struct InspectOptions {
  std::filesystem::path photo;
  std::filesystem::path output;
  std::filesystem::path masks;
  DetectorSet detectors = DetectorSet::standard;
};

struct EvaluateOptions {
  std::filesystem::path scores;
  std::filesystem::path grades;
  std::optional<ReferralLine> line;  ///< If empty, the line at which the scores were made.
  std::string by;
  bool json = false;
};

struct DemoOptions {
  std::filesystem::path output = "demo";
  int exams = 24;
  std::uint64_t seed = 1;
  int threads = 1;
};

ExitStatus screen(const ScreenOptions& options);
ExitStatus features(const BatchOptions& options);
ExitStatus inspect(const InspectOptions& options);
ExitStatus evaluate(const EvaluateOptions& options);
ExitStatus demo(const DemoOptions& options);

}  // namespace saccade
