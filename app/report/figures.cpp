#include "app/report/figures.h"

#include "app/report/plot.h"
#include "core/table/feature_table.h"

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

std::string in_words(const std::optional<Interval>& interval) {
  return interval ? fmt::format("{:.3f} ({:.3f}-{:.3f})", interval->estimate, interval->low, interval->high)
                  : "n/a";
}

std::string disease_at(ReferralLine line, const std::string& extractor) {
  if (!Extractor{extractor, {}}.is_fundus()) return "what was graded as suspect";
  return line == ReferralLine::any ? "any diabetic retinopathy" : "moderate or worse diabetic retinopathy";
}

std::string as_json(std::span<const Subgroup> subgroups, ReferralLine line) {
  Json whole{{"refer_at", name_of(line)}};
  whole.update(json_of(subgroups.front().figures));
  for (const Subgroup& subgroup : subgroups.subspan(1))
    whole["subgroups"][subgroup.name] = json_of(subgroup.figures);
  return json_text(whole, 2);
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
