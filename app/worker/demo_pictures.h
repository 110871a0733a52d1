#pragma once

#include <filesystem>

#include "jobs/channel.h"

namespace saccade {

/// Draws the demo's photographs and videos, and writes their tables. It sends an empty message when it is
/// ready and after each photograph, and then "done".
void draw_demo(const std::filesystem::path& folder, int patients, std::uint64_t seed, int threads,
               const Channel& channel);

}  // namespace saccade
