#pragma once

#include <string>
#include <string_view>

#include "cases/profile.h"

namespace saccade {

// Any picture, as a frozen network sees it.

constexpr std::string_view kMobilenet = "mobilenet";
/// Its rows start with so many measures of colour.
constexpr std::size_t kColourFeatures = 104;

/// Profile::encoder for a user's network with this many features, from the hash of its file.
[[nodiscard]] std::string network_name(std::size_t width, const std::string& file_hash);

/// Throws Error, and says what to do, unless this program can run the profile's network, if it has one.
void require_network(const Profile& profile);

}  // namespace saccade
