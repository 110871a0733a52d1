#include "app/report/chart.h"
#include "base/text.h"

#include <algorithm>
#include <cmath>

namespace saccade {

std::string series(std::size_t number) { return fmt::format("series-{}", number % 7); }

Axis axis_over(std::string title, double low, double high, double most) {
  low = std::max(low, 0.0);
  high = std::min(high, most);
  const double least_step = std::max(high - low, 1e-3) / 10;
  const double decade = std::pow(10, std::floor(std::log10(least_step)));
  const double step = decade * (least_step <= decade       ? 1
                                : least_step <= 2 * decade ? 2
                                : least_step <= 5 * decade ? 5
                                                           : 10);
  const long last = std::max(1L, std::lround(std::ceil(high / step - 1e-9)));
  Axis axis{std::move(title), {}};
  for (long i = std::min(last - 1, std::lround(std::floor(low / step))); i <= last; ++i)
    axis.ticks.push_back(static_cast<double>(i) * step);
  return axis;
}

void draw_spread(Plot& plot, std::span<const std::pair<double, Spread>> points, const std::string& classes) {
  std::vector<Point> lower, middle, upper;
  for (const auto& [x, spread] : points) {
    lower.push_back({x, spread.mean - spread.sd});
    middle.push_back({x, spread.mean});
    upper.push_back({x, spread.mean + spread.sd});
  }
  plot.band(lower, upper, "band " + classes);
  plot.line(middle, "curve " + classes);
  if (middle.size() == 1) plot.dot(middle.front(), "dot " + classes);
}

void Charts::add(const std::string& title, const Plot& plot, const std::vector<std::string>& names,
                 const std::string& note) {
  Json key = Json::array();
  for (std::size_t i = 0; i < names.size(); ++i)
    key.push_back(Json{{"series", series(i)}, {"name", names[i]}});
  html += render_page("chart.html", {{"title", title}, {"plot", plot.svg()}, {"key", key}, {"note", note}});
  std::string name = lower_case(title);
  std::ranges::replace(name, ' ', '-');
  files[name + ".svg"] = plot.file(names);
}

std::string in_words(const std::optional<Spread>& spread) {
  return spread ? fmt::format("{:.3f} ± {:.3f}", spread->mean, spread->sd) : "";
}

}  // namespace saccade
