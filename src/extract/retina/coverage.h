#pragma once

#include "cases/case.h"

namespace saccade {

/// Makes ungradable the photographs of an eye whose macula none of them shows, and a photograph that is named
/// as one eye but shows the same eye as the other's.
void check_coverage(std::span<Photo> photos);

}  // namespace saccade
