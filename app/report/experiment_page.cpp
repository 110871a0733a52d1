#include <algorithm>

#include "app/report/chart.h"
#include "app/report/experiment_results.h"

namespace saccade {
namespace {

std::string size_in_words(const std::optional<CurvePoint>& point) {
  return point ? fmt::format("{:.0f}", point->size.mean) : "not reached";
}

std::string name_of(const Curve& curve) {
  return fmt::format("{}, {}{}", curve.arm.method.learner, curve.arm.method.strategy,
                     curve.arm.in_batches ? " (Saccade)" : "");
}

/// 1, 2, 5, 10, ... round the sizes.
Axis size_axis(const Curve& curve) {
  Axis axis{"Graded cases", {}, true};
  for (double decade = 1; axis.ticks.size() < 2 || axis.ticks.back() < curve.points.back().size.mean;
       decade *= 10) {
    for (const double tick : {decade, 2 * decade, 5 * decade}) {
      if (tick <= curve.points.front().size.mean) axis.ticks.clear();
      if (axis.ticks.size() < 2 || axis.ticks.back() < curve.points.back().size.mean)
        axis.ticks.push_back(tick);
    }
  }
  return axis;
}

template <typename Read>
void draw_curve(Plot& plot, const Curve& curve, Read read, const std::string& classes) {
  std::vector<std::pair<double, Spread>> points;
  points.reserve(curve.points.size());
  for (const CurvePoint& point : curve.points) points.emplace_back(point.size.mean, read(point));
  draw_spread(plot, points, classes);
}

void draw_level(Plot& plot, double level, const std::string& classes) {
  plot.line(std::vector<Point>{{1e-9, level}, {1e9, level}}, "level " + classes);
}

void add_learning_figure(Charts& charts, const std::vector<Curve>& curves) {
  double low = 1;
  double high = 0;
  for (const Curve& curve : curves) {
    for (const CurvePoint& point : curve.points) {
      low = std::min({low, point.auc.mean - point.auc.sd, curve.whole_auc.mean});
      high = std::max({high, point.auc.mean + point.auc.sd, curve.whole_auc.mean});
    }
  }
  Plot plot("Learning curves", size_axis(curves.front()), axis_over("AUC", low, high), 480, 320);
  std::vector<std::string> names;
  for (const Curve& curve : curves) {
    const std::string classes = series(names.size());
    draw_curve(
        plot, curve, [](const CurvePoint& point) { return point.auc; }, classes);
    draw_level(plot, curve.whole_auc.mean, classes);
    if (curve.stop) plot.dot({curve.stop->size.mean, curve.stop->auc.mean}, "dot " + classes);
    names.push_back(name_of(curve));
  }
  charts.add("Learning curves", plot, names,
             "Mean and standard deviation over runs. Thin lines mark the whole pool, and a dot where the "
             "stopping rule says stop.");
}

void add_threshold_figure(Charts& charts, const Curve& curve) {
  Plot plot("The site's threshold", size_axis(curve), axis_over("Share of the test", 0, 1), 480, 320);
  draw_curve(
      plot, curve, [](const CurvePoint& point) { return point.sensitivity.value(); }, series(0));
  draw_curve(
      plot, curve, [](const CurvePoint& point) { return point.specificity.value(); }, series(1));
  draw_level(plot, curve.arm.method.sensitivity, series(0));
  charts.add("Threshold", plot, {"Sensitivity", "Specificity"},
             "Saccade's decisions on the test, with ungradable cases referred. The thin line is the "
             "sensitivity asked for.");
}

void add_roc_figure(Charts& charts, const ExperimentResults& results) {
  Plot plot = Plot::roc(320);
  std::vector<std::string> names;
  for (const Reference& reference : results.references) {
    std::vector<Point> points{{0, 0}};
    for (const RocPoint& point : reference.roc)
      points.push_back({point.false_positive_rate, point.sensitivity});
    plot.line(points, "curve " + series(names.size()));
    constexpr std::array kKinds{"whole pool", "cross-validated", "trained at the other site", "no grades"};
    names.push_back(fmt::format("{}, {}", row_of(reference, results).learner,
                                kKinds[static_cast<std::size_t>(reference.kind)]));
  }
  charts.add("ROC curves", plot, names, "The mean sensitivity of the runs at each false positive rate.");
}

Json result_table(const ExperimentResults& results) {
  Json rows = Json::array();
  for (const ResultRow& row : result_rows(results)) {
    rows.push_back(Json{{"experiment", row.experiment},
                        {"source", row.source},
                        {"sampling", row.sampling},
                        {"learner", row.learner},
                        {"test", row.test},
                        {"runs", std::to_string(row.runs)},
                        {"size", row.size ? fmt::format("{:.0f}", *row.size) : "not reached"},
                        {"auc", in_words(row.auc)},
                        {"paper_size", row.paper_size},
                        {"paper_auc", row.paper_auc}});
  }
  return rows;
}

Json size_row(const Curve& curve) {
  std::string stop = curve.arm.in_batches ? "not reached" : "";
  if (curve.stop) {
    stop = fmt::format("{:.0f} ± {:.0f} in {} of {} runs, AUC {:+.3f} beside the whole pool",
                       curve.stop->size.mean, curve.stop->size.sd, curve.stopped_runs, curve.runs.size(),
                       curve.stop->beside_whole.difference);
  }
  return {{"name", name_of(curve)},
          {"whole", in_words(curve.whole_auc)},
          {"not_worse", size_in_words(curve.first_not_worse)},
          {"close", size_in_words(curve.first_close)},
          {"stop", stop}};
}

}  // namespace

std::string experiment_page(const ExperimentResults& results, Charts& charts) {
  Json sizes = Json::array();
  if (!results.curves.empty()) add_learning_figure(charts, results.curves);
  add_roc_figure(charts, results);
  for (const Curve& curve : results.curves) {
    if (curve.arm.in_batches) add_threshold_figure(charts, curve);
    sizes.push_back(size_row(curve));
  }
  return render_page(
      "experiment.html",
      {{"description", results.description},
       {"seed", std::to_string(results.seed)},
       {"rows", result_table(results)},
       {"has_curves", !sizes.empty()},
       {"sizes", sizes},
       {"comparisons", std::to_string(sizes.empty() ? 0 : results.curves.front().points.size())},
       {"charts", charts.html}});
}

}  // namespace saccade
