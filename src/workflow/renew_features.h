#pragma once

#include "jobs/context.h"
#include "study/store/store.h"

namespace saccade {

// A study whose features are from other detectors than it is to have.

/// Analyses the study's photographs for this profile, keeping each description as it comes. The features stay
/// the old ones until replace_features(), so an interruption loses nothing and changes nothing. Throws Error
/// if a case has no photographs, or if a file that is still to be analysed has moved or changed.
[[nodiscard]] std::vector<Case> analyse_study_again(Store& store, const Profile& profile,
                                                    const Context& context);
void replace_features(Store& store, std::span<const Case> exams, const Profile& profile);

/// This version's profile, if the study was made with another version of the same detectors.
[[nodiscard]] std::optional<Profile> renewed_profile(Store& store);

/// If there is one, computes the features again and refits the model; the grades stay. If a photograph is not
/// at hand or a model is pinned it leaves the features alone, and throws Error unless this version has the
/// study's own detectors too.
void renew_features(Store& store, const Context& context);

}  // namespace saccade
