#pragma once

#include "base/json.h"

namespace saccade {

/// A file of report/page, compiled in by cmake/Embed.cmake.
std::string_view report_asset(std::string_view name);

/// Fills in a Mustache page, which may also use {{version}}, {{>head}} and {{>summary}}. An empty text is
/// false.
[[nodiscard]] std::string render_page(std::string_view name, const Json& values);

}  // namespace saccade
