#pragma once

#include "extract/extractor.h"

namespace saccade {

// Finds things among the listed extractors.

[[nodiscard]] const Catalogue& extractor_catalogue();

struct Listing {
  const Extractor& extractor;
  const Profile& profile;  ///< Of this version.
  std::size_t place;       ///< In the list.
};

/// The extractor that made features of this name, perhaps in another version. An unknown name counts as the
/// first's.
[[nodiscard]] Listing listing_of(std::string_view extractor);
/// The same, but never an earlier version that is only kept for stored models.
[[nodiscard]] Listing newest_listing_of(std::string_view extractor);

/// Whether this version can still make such features.
[[nodiscard]] inline bool has_detectors(const Profile& profile) {
  return listing_of(profile.extractor).profile.extractor == profile.extractor;
}

/// The profiles that input may have, the default of each source first. `detectors` rule out their rivals, and
/// an encoder all others.
[[nodiscard]] std::vector<Profile> profiles_for(std::string_view detectors, const Encoder& encoder = {});

// What --detectors and --refer-at may be, the default first.
[[nodiscard]] std::vector<std::string> detector_names();
[[nodiscard]] std::vector<std::string> line_names();
/// Those that are built in.
[[nodiscard]] std::vector<std::string> encoder_names();

}  // namespace saccade
