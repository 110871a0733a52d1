#include "app/report/figures.h"

#include "app/report/json_text.h"

namespace saccade {
namespace {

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
          {"ungradable_rate", json_of(figures.ungradable_rate)}};
}

}  // namespace

Outcome outcome_of(const Verdict& verdict, Grade grade, const std::string& group, ReferralLine line) {
  return {verdict.score, verdict.suspect, verdict.status == Status::ok, grade.refers_at(line), group};
}

std::string in_words(const std::optional<Interval>& interval) {
  return interval ? fmt::format("{:.3f} ({:.3f}-{:.3f})", interval->estimate, interval->low, interval->high)
                  : "n/a";
}

std::string in_words(ReferralLine line) {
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
  constexpr double kSize = 200;
  const auto x = [](double rate) { return kSize * rate; };
  const auto y = [](double sensitivity) { return kSize * (1 - sensitivity); };
  std::string svg = R"(<svg class="roc" viewBox="-44 -10 258 250" role="img" aria-label="ROC curve">)";
  for (const double tick : {0.0, 0.25, 0.5, 0.75, 1.0}) {
    svg += fmt::format(
        R"(<path class="grid" d="M{0} 0V200M0 {1}H200"/><text x="{0}" y="214" text-anchor="middle">{2}</text>)"
        R"(<text x="-6" y="{1}" dy="3" text-anchor="end">{2}</text>)",
        x(tick), y(tick), tick);
  }
  svg += R"svg(<text x="100" y="232" text-anchor="middle">1 − specificity</text>)svg"
         R"svg(<text transform="translate(-34 100) rotate(-90)" text-anchor="middle">Sensitivity</text>)svg"
         R"svg(<path class="chance" d="M0 200L200 0"/><polyline class="curve" points=")svg";
  for (const RocPoint& point : figures.roc)
    svg += fmt::format("{:.1f},{:.1f} ", x(point.false_positive_rate), y(point.sensitivity));
  svg += R"("/>)";
  if (figures.sensitivity && figures.specificity) {
    svg += fmt::format(R"(<circle class="decisions" cx="{:.1f}" cy="{:.1f}" r="4"/>)",
                       x(1 - figures.specificity->estimate), y(figures.sensitivity->estimate));
  }
  return svg + "</svg>";
}

}  // namespace saccade
