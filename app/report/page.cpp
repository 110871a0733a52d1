#include "app/report/page.h"

#include <mustache.hpp>

namespace saccade {
namespace {
namespace mustache = kainjow::mustache;

mustache::data data_of(const Json& value) {
  if (value.is_boolean()) return value.get<bool>();
  if (value.is_number()) return value.dump();
  if (value.is_string())
    return value.get_ref<const std::string&>().empty() ? mustache::data(false) : value.get<std::string>();
  mustache::data whole(value.is_array() ? mustache::data::type::list : mustache::data::type::object);
  for (const auto& [name, part] : value.items())
    value.is_array() ? whole.push_back(data_of(part)) : whole.set(name, data_of(part));
  return whole;
}

}  // namespace

std::string render_page(std::string_view name, const Json& values) {
  mustache::data data = data_of(values);
  data.set("style", std::string(report_asset("report.css")));
  data.set("version", SACCADE_VERSION);
  for (const std::string part : {"head", "summary"})
    data.set(part, mustache::partial([part] { return std::string(report_asset(part + ".html")); }));
  mustache::mustache page{std::string(report_asset(name))};
  std::string html = page.render(data);
  if (!page.is_valid()) throw std::logic_error(page.error_message());
  return html;
}

}  // namespace saccade
