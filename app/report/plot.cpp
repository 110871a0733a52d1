#include "app/report/plot.h"
#include "app/report/page.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace saccade {
namespace {

double share_along(const Axis& axis, double value) {
  const auto scaled = [&](double at) { return axis.logarithmic ? std::log(at) : at; };
  const double low = scaled(axis.ticks.front());
  return std::clamp((scaled(value) - low) / (scaled(axis.ticks.back()) - low), 0.0, 1.0);
}

}  // namespace

Plot::Plot(std::string_view label, Axis x, Axis y, int width, int height)
    : x_(std::move(x)), y_(std::move(y)), width_(width), height_(height) {
  svg_ = fmt::format(R"(<svg class="plot" viewBox="-48 -10 {} {}" role="img" aria-label="{}">)", width + 66,
                     height + 50, label);
  for (const double tick : x_.ticks) {
    svg_ += fmt::format(
        R"(<path class="grid" d="M{0:.1f} 0V{1}"/><text x="{0:.1f}" y="{2}" text-anchor="middle">{3:g}</text>)",
        place({tick, 0}).x, height, height + 14, tick);
  }
  for (const double tick : y_.ticks) {
    svg_ += fmt::format(
        R"(<path class="grid" d="M0 {0:.1f}H{1}"/><text x="-6" y="{0:.1f}" dy="3" text-anchor="end">{2:g}</text>)",
        place({x_.ticks.front(), tick}).y, width, tick);
  }
  svg_ +=
      fmt::format(R"svg(<text x="{}" y="{}" text-anchor="middle">{}</text>)svg"
                  R"svg(<text transform="translate(-38 {}) rotate(-90)" text-anchor="middle">{}</text>)svg",
                  width / 2, height + 32, x_.title, height / 2, y_.title);
}

std::string Plot::file(const std::vector<std::string>& names) const {
  Json key = Json::array();
  for (std::size_t i = 0; i < names.size(); ++i)
    key.push_back(Json{
        {"number", std::to_string(i % 7)}, {"y", std::to_string(height_ + 52 + 16 * i)}, {"name", names[i]}});
  return render_page("plot.svg", {{"width", std::to_string(width_ + 66)},
                                  {"height", std::to_string(height_ + 62 + 16 * names.size())},
                                  {"marks", svg_.substr(svg_.find('>') + 1)},
                                  {"key", key}});
}

Plot Plot::roc(int side) {
  const std::vector<double> ticks{0, 0.25, 0.5, 0.75, 1};
  Plot plot("ROC curve", {"1 − specificity", ticks}, {"Sensitivity", ticks}, side, side);
  plot.line(std::vector<Point>{{0, 0}, {1, 1}}, "chance");
  return plot;
}

Point Plot::place(Point point) const {
  return {width_ * share_along(x_, point.x), height_ * (1 - share_along(y_, point.y))};
}

std::string Plot::path(std::span<const Point> points) const {
  std::string text;
  for (const Point& point : points) text += fmt::format("{:.1f},{:.1f} ", place(point).x, place(point).y);
  return text;
}

void Plot::line(std::span<const Point> points, std::string_view classes) {
  svg_ += fmt::format(R"(<polyline class="{}" points="{}"/>)", classes, path(points));
}

void Plot::band(std::span<const Point> lower, std::span<const Point> upper, std::string_view classes) {
  const std::vector<Point> back(upper.rbegin(), upper.rend());
  svg_ += fmt::format(R"(<polygon class="{}" points="{}{}"/>)", classes, path(lower), path(back));
}

void Plot::dot(Point point, std::string_view classes) {
  svg_ += fmt::format(R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="4"/>)", classes, place(point).x,
                      place(point).y);
}

}  // namespace saccade
