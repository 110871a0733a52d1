#pragma once

#include <map>
#include "app/report/page.h"
#include "app/report/plot.h"
#include "research/experiment/learning_curves.h"

// The charts of the experiments' pages.
namespace saccade {

/// The style sheet's class for the series with this number.
[[nodiscard]] std::string series(std::size_t number);

/// Round ticks from under `low` to over `high`, within 0 and `most`.
[[nodiscard]] Axis axis_over(std::string title, double low, double high, double most = 1);

/// A line through the means, in a band of one standard deviation.
void draw_spread(Plot& plot, std::span<const std::pair<double, Spread>> points, const std::string& classes);

/// The plots of one page.
struct Charts {
  std::string html;
  std::map<std::string, std::string> files;  ///< Each as SVG, under a name made of its title.

  void add(const std::string& title, const Plot& plot, const std::vector<std::string>& names,
           const std::string& note);
};

/// "0.912 ± 0.010", or nothing.
[[nodiscard]] std::string in_words(const std::optional<Spread>& spread);

}  // namespace saccade
