#include "app/report/figures.h"

#include "app/report/plot.h"

namespace saccade {

Json json_of(const std::optional<Interval>& interval) {
  if (!interval) return nullptr;
  return {{"estimate", interval->estimate}, {"low", interval->low}, {"high", interval->high}};
}

Json json_of(const Performance& figures) {
  return {{"cases", figures.cases},
          {"diseased", figures.diseased},
          {"healthy", figures.healthy},
          {"auc", json_of(figures.auc)},
          {"sensitivity", json_of(figures.sensitivity)},
          {"specificity", json_of(figures.specificity)},
          {"ppv", json_of(figures.positive_predictive_value)},
          {"npv", json_of(figures.negative_predictive_value)},
          {"referral_rate", json_of(figures.referral_rate)},
          {"ungradable_rate", json_of(figures.ungradable_rate)}};
}

Json json_of(const EventFigures& events) {
  return {{"videos", events.videos},
          {"events", events.events},
          {"found", events.found},
          {"false_events", events.false_events},
          {"false_events_an_hour", events.hours > 0 ? Json(events.false_events_an_hour()) : Json()},
          {"share_to_watch", events.share_to_watch},
          {"summary", events.in_words()}};
}

Json json_of(const Evaluation& evaluation) {
  Json whole{{"refer_at", evaluation.question.line().name}};
  whole.update(json_of(evaluation.subgroups.front().second));
  for (const auto& [name, figures] : std::span(evaluation.subgroups).subspan(1))
    whole["subgroups"][name] = json_of(figures);
  if (evaluation.events) whole["events"] = json_of(*evaluation.events);
  return whole;
}

std::string roc_plot(const Performance& figures) {
  Plot plot = Plot::roc(200);
  std::vector<Point> points;
  for (const RocPoint& point : figures.roc) points.push_back({point.false_positive_rate, point.sensitivity});
  plot.line(points, "curve series-0");
  if (figures.sensitivity && figures.specificity)
    plot.dot({1 - figures.specificity->estimate, figures.sensitivity->estimate}, "dot series-1");
  return plot.svg();
}

}  // namespace saccade
