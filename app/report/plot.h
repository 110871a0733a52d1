#pragma once

#include <span>
#include <string>
#include <vector>

namespace saccade {

struct Axis {
  std::string title;
  std::vector<double> ticks;  ///< Rising; the first and last are its ends.
  bool logarithmic = false;
};

struct Point {
  double x;
  double y;
};

/// An SVG chart. Its marks take their look from the page's style sheet, by the classes given. All text is the
/// program's own.
class Plot {
 public:
  Plot(std::string_view label, Axis x, Axis y, int width, int height);

  /// False positive rate across and sensitivity up, with the diagonal of chance.
  static Plot roc(int side);

  void line(std::span<const Point> points, std::string_view classes);
  /// The area between two lines that share their x.
  void band(std::span<const Point> lower, std::span<const Point> upper, std::string_view classes);
  void dot(Point point, std::string_view classes);

  /// As a file of its own, light for print, with a key to its series.
  [[nodiscard]] std::string file(const std::vector<std::string>& names) const;
  [[nodiscard]] std::string svg() const { return svg_ + "</svg>"; }

 private:
  [[nodiscard]] Point place(Point point) const;
  [[nodiscard]] std::string path(std::span<const Point> points) const;

  Axis x_;
  Axis y_;
  int width_;
  int height_;
  std::string svg_;
};

}  // namespace saccade
