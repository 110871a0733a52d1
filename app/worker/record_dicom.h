#pragma once

#include <string>

#include "base/json.h"

namespace saccade {

/// The page as an Encapsulated PDF object (PS3.3 A.45.1), in the exam's own study if it has one. The same
/// result always gets the same UIDs, so sending it twice files it once.
[[nodiscard]] std::string encapsulated_pdf(const Json& record, const std::string& pdf);

}  // namespace saccade
