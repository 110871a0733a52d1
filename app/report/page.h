#pragma once

#include <kainjow/mustache.hpp>
#include <string>
#include <string_view>

namespace saccade {

namespace mustache = kainjow::mustache;

/// A file of report/page, compiled in by cmake/Embed.cmake.
std::string_view report_asset(std::string_view name);

/// Fills in a page, which may also use {{version}}, {{>head}} and {{>summary}}.
[[nodiscard]] inline std::string render_page(std::string_view name, mustache::object values) {
  values.emplace("style", std::string(report_asset("report.css")));
  for (const char* part : {"head", "summary"})
    values.emplace(
        part, mustache::partial([part] { return std::string(report_asset(std::string(part) + ".html")); }));
  values.emplace("version", SACCADE_VERSION);
  return mustache::mustache(std::string(report_asset(name))).render(mustache::data(values));
}

}  // namespace saccade
