#pragma once

#include <string>
#include <string_view>

#include "app/report/mustache.h"

namespace saccade {

/// A file of report/page, compiled in by cmake/Embed.cmake.
std::string_view report_asset(std::string_view name);

/// Fills in a page, which may also use {{version}}, {{>head}} and {{>summary}}.
[[nodiscard]] inline std::string render_page(std::string_view name, mustache::object values) {
  values.emplace("style", std::string(report_asset("report.css")));
  values.emplace("version", SACCADE_VERSION);
  return mustache::render(report_asset(name), std::move(values),
                          [](std::string_view part) { return report_asset(std::string(part) + ".html"); });
}

}  // namespace saccade
