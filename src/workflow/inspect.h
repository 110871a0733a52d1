#pragma once

#include <vector>

#include "jobs/context.h"

namespace saccade {

struct InspectOptions {
  std::filesystem::path photo;
  std::filesystem::path output;
  std::filesystem::path masks;
  std::string detectors;
};

/// Draws what was found in one photograph, and returns it in lines of words.
std::vector<std::string> inspect(const InspectOptions& options, const Context& context);

}  // namespace saccade
