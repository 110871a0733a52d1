#pragma once

#include <span>
#include <string>

#include "base/json.h"

namespace saccade {

/// One A4 page. `pictures` has a JPEG for each panel, or nothing.
[[nodiscard]] std::string record_pdf(const Json& record, std::span<const std::string> pictures);

}  // namespace saccade
