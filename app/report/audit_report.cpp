#include "app/report/audit_report.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "app/report/figures.h"
#include "app/report/page.h"
#include "app/report/plot.h"
#include "app/report/study_status.h"
#include "base/text.h"

namespace saccade {
namespace {

struct Figure {
  const char* name;
  std::optional<Interval> Performance::*value;
  const char* meaning;
};

constexpr std::array kFigures{
    Figure{"Sensitivity", &Performance::sensitivity, "Of the diseased cases, those referred"},
    Figure{"Specificity", &Performance::specificity, "Of the healthy cases, those cleared"},
    Figure{"Positive predictive value", &Performance::positive_predictive_value,
           "Of the referred cases, those diseased"},
    Figure{"Negative predictive value", &Performance::negative_predictive_value,
           "Of the cleared cases, those healthy"},
    Figure{"AUC", &Performance::auc, "How well the score ranks, at any threshold"},
    Figure{"Referral rate", &Performance::referral_rate, "Of all cases, those referred"},
    Figure{"Ungradable rate", &Performance::ungradable_rate,
           "Of all cases, those that Saccade could not grade"}};

std::string narrowing_in_words(const Audit& audit) {
  if (audit.narrowing.empty()) return "";
  std::vector<std::string> steps;
  for (const auto& [width, more] : audit.narrowing)
    steps.push_back(fmt::format("{} for a width of {}", more, width));
  return fmt::format(
      "More grades for a narrower interval of the sensitivity: about {}. The reserve has {} left.",
      fmt::join(steps, ", "), counted(audit.undrawn, "case"));
}

std::string plot_of(const Audit& audit) {
  if (audit.figures.roc.empty()) return "";
  Plot plot = Plot::roc(240);
  std::vector<Point> points;
  for (const RocPoint& point : audit.figures.roc)
    points.push_back({point.false_positive_rate, point.sensitivity});
  plot.line(points, "curve series-0");
  plot.dot({1 - audit.figures.specificity->estimate, audit.figures.sensitivity->estimate}, "dot series-1");
  return plot.svg();
}

/// The table of decisions against grades.
Json counts_of(const Performance& figures) {
  const auto right = [](const std::optional<Interval>& share, std::size_t of) {
    return share ? static_cast<std::size_t>(std::lround(share->estimate * static_cast<double>(of))) : 0;
  };
  const std::size_t caught = right(figures.sensitivity, figures.diseased);
  const std::size_t passed = right(figures.specificity, figures.healthy);
  return {{"caught", caught},
          {"missed", figures.diseased - caught},
          {"passed", passed},
          {"alarms", figures.healthy - passed},
          {"undecided", figures.cases - figures.diseased - figures.healthy}};
}

Json rows_of(const Performance& figures) {
  Json rows = Json::array();
  for (const Figure& figure : kFigures)
    rows.push_back(
        Json{{"name", figure.name}, {"value", in_words(figures.*figure.value)}, {"meaning", figure.meaning}});
  return rows;
}

}  // namespace

std::string figures_in_words(const Audit& audit, std::string_view indent) {
  std::string earlier;
  for (const Audit& one : audit.earlier)
    earlier += fmt::format("{}{}. {}\n", indent, title_of(one), proof_in_words(one));
  if (audit.events)
    earlier.insert(0, fmt::format("{}In the reserve. {}\n", indent, audit.events->in_words()));
  if (audit.figures.cases == 0) return earlier;
  std::string text = fmt::format("{}With 95% intervals, for {}:\n", indent, subject_of(audit));
  for (const Figure& figure : kFigures)
    text += fmt::format("{}  {:<26} {}\n", indent, figure.name, in_words(audit.figures.*figure.value));
  if (!audit.narrowing.empty()) text += fmt::format("{}{}\n", indent, narrowing_in_words(audit));
  return text + earlier;
}

std::string agreement_in_words(const DoubleGrading& doubles) {
  if (doubles.pairs == 0 && doubles.disputes.empty()) return "No case has been graded blind by two graders.";
  return fmt::format("Two graders agreed on {} of {}. Kappa: {} for referral{}. In dispute: {}.",
                     doubles.agreed, counted(doubles.pairs, "case"), in_words(doubles.referral_kappa),
                     doubles.grade_kappa ? fmt::format(", and {} for the grade, with quadratic weights",
                                                       in_words(doubles.grade_kappa))
                                         : "",
                     doubles.disputes.size());
}

Json json_of(const Audit& audit) {
  const bool measured = audit.model > 0;
  Json fields{{"shown", audit.proof == Proof::shown},
              {"state", name_of(audit.proof)},
              {"summary", proof_in_words(audit)},
              {"size", audit.size},
              {"graded", audit.graded},
              {"draws", audit.draws},
              {"left_in_reserve", audit.undrawn},
              {"model", measured ? Json(audit.model) : Json()},
              {"model_hash", measured ? Json(audit.hash) : Json()},
              {"threshold", measured ? Json(audit.threshold) : Json()},
              {"refer_at", measured ? Json(audit.question.line().name) : Json()}};
  fields.update(json_of(audit.figures));
  if (audit.events) fields["events"] = json_of(*audit.events);
  fields["narrower"] = Json::array();
  for (const auto& [width, more] : audit.narrowing)
    fields["narrower"].push_back({{"width", width}, {"more_grades", more}});
  fields.update({{"can_cancel", audit.can_cancel}, {"earlier", Json::array()}});
  for (const Audit& one : audit.earlier) {
    Json kept = json_of(one);
    for (const char* name : {"left_in_reserve", "narrower", "can_cancel", "earlier"}) kept.erase(name);
    kept["title"] = title_of(one);
    fields["earlier"].push_back(std::move(kept));
  }
  return fields;
}

Json json_of(const DoubleGrading& doubles) {
  return {{"summary", agreement_in_words(doubles)},
          {"pairs", doubles.pairs},
          {"agreed", doubles.agreed},
          {"kappa", json_of(doubles.referral_kappa)},
          {"weighted_kappa", json_of(doubles.grade_kappa)},
          {"awaiting_second", doubles.awaiting.size()},
          {"disputes", doubles.disputes.size()}};
}

Json json_of(const std::optional<Newcomers>& newcomers) {
  if (!newcomers) return nullptr;
  return {{"differ", newcomers->drift.marked()},
          {"notice", notice_of(newcomers)},
          {"cases", newcomers->cases},
          {"since", newcomers->since},
          {"auc", json_of(std::optional(newcomers->drift.separation))},
          {"columns", newcomers->columns}};
}

std::string validation_report(const Overview& overview, const std::filesystem::path& study) {
  const auto& [status, audit, doubles, newcomers] = overview;
  Json earlier = Json::array();
  for (const Audit& one : audit.earlier) {
    earlier.push_back(Json{{"title", title_of(one)},
                           {"proof", proof_in_words(one)},
                           {"measured", one.figures.cases > 0},
                           {"subject", subject_of(one)},
                           {"disease", one.question.line().meaning},
                           {"graders", fmt::format("{}", fmt::join(one.graders, ", "))},
                           {"figures", rows_of(one.figures)}});
  }

  Json values{{"study", study.filename().string()},
              {"date", fmt::format("{:%F}", fmt::gmtime(std::time(nullptr)))},
              {"proof", proof_in_words(audit)},
              {"notice", notice_of(newcomers)},
              {"measured", audit.figures.cases > 0},
              {"subject", subject_of(audit)},
              {"disease", audit.question.line().meaning},
              {"figures", rows_of(audit.figures)},
              {"earlier", earlier},
              {"events", audit.events ? audit.events->in_words() : ""},
              {"plot", plot_of(audit)},
              {"narrowing", narrowing_in_words(audit)},
              {"size", audit.size},
              {"drawn", audit.time.substr(0, 10)},
              {"draws", counted(audit.draws, "draw")},
              {"extended", audit.draws > 1},
              {"graders", fmt::format("{}", fmt::join(audit.graders, ", "))},
              {"agreement", agreement_in_words(doubles)},
              {"cases", status.cases.all},
              {"reserved", status.cases.reserved},
              {"extractor", status.profile ? status.profile->extractor : ""},
              {"settings", settings_in_words(status)},
              {"screening", status.models.empty() ? "There is none yet." : model_in_words(status)},
              {"advice", advice_on(status).words}};
  values.update(counts_of(audit.figures));
  return render_page("validation.html", values);
}

}  // namespace saccade
