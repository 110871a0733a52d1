#include "app/report/audit_report.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "app/report/figures.h"
#include "app/report/page.h"
#include "app/report/plot.h"
#include "app/report/study_status.h"
#include "core/table/text.h"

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

std::string subject_of(const Audit& audit) {
  return fmt::format("model {} ({}) at threshold {:.4g}", audit.model, audit.hash, audit.threshold);
}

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
  if (audit.curve.empty()) return "";
  Plot plot = Plot::roc(240);
  std::vector<Point> points;
  for (const auto& [threshold, point] : audit.curve)
    points.push_back({point.false_positive_rate, point.sensitivity});
  plot.line(points, "curve series-0");
  plot.dot({1 - audit.figures.specificity->estimate, audit.figures.sensitivity->estimate}, "dot series-1");
  return plot.svg();
}

/// The table of decisions against grades.
mustache::object counts_of(const Performance& figures) {
  const auto right = [](const std::optional<Interval>& share, std::size_t of) {
    return share ? static_cast<std::size_t>(std::lround(share->estimate * static_cast<double>(of))) : 0;
  };
  const std::size_t caught = right(figures.sensitivity, figures.diseased);
  const std::size_t passed = right(figures.specificity, figures.healthy);
  return {{"caught", std::to_string(caught)},
          {"missed", std::to_string(figures.diseased - caught)},
          {"passed", std::to_string(passed)},
          {"alarms", std::to_string(figures.healthy - passed)},
          {"undecided", std::to_string(figures.cases - figures.diseased - figures.healthy)}};
}

}  // namespace

std::string proof_in_words(const Audit& audit) {
  switch (audit.proof) {
    case Proof::no_audit:
      return audit.undrawn > 0
                 ? "Not shown: there is no audit yet, so the model is not validated at this site."
                 : "Not shown: the study has no reserve to audit, so the model is not validated at this "
                   "site.";
    case Proof::incomplete:
      return fmt::format(
          "Not shown yet: {} of the audit's {} have a settled blind grade.{}", audit.graded,
          counted(audit.size, "case"),
          audit.unblinded == 0
              ? ""
              : fmt::format(
                    " For {} of the others, it must come from a grader who has not seen the model's opinion.",
                    audit.unblinded));
    case Proof::no_model:
      return "Not shown: the audit is graded, but there is no model yet.";
    case Proof::chosen_on_it:
      return "Not shown: this threshold or model was picked after the audit's grades came in, so these "
             "figures flatter it. Go back to the earlier choice, or draw a new audit.";
    case Proof::few_of_a_class:
      return fmt::format(
          "Not shown: too few cases. The audit has {} diseased and {} healthy ones, and it takes {} of each, "
          "from as many patients or videos.",
          audit.figures.diseased, audit.figures.healthy, Audit::kLeastOfEachClass);
    case Proof::shown:
      break;
  }
  return fmt::format("Shown on {} graded blind: sensitivity {} and specificity {}, for {}.",
                     counted(audit.size, "random case"), in_words(audit.figures.sensitivity),
                     in_words(audit.figures.specificity), subject_of(audit));
}

std::string figures_in_words(const Audit& audit, std::string_view indent) {
  if (audit.figures.cases == 0) return "";
  std::string text = fmt::format("{}With 95% intervals, for {}:\n", indent, subject_of(audit));
  for (const Figure& figure : kFigures)
    text += fmt::format("{}  {:<26} {}\n", indent, figure.name, in_words(audit.figures.*figure.value));
  if (!audit.narrowing.empty()) text += fmt::format("{}{}\n", indent, narrowing_in_words(audit));
  return text;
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

std::string notice_of(const std::optional<Newcomers>& newcomers) {
  if (!newcomers || !newcomers->drift.marked()) return "";
  return fmt::format(
      "The {}{} do not resemble the study's earlier ones, as after a change of camera: their features tell "
      "them "
      "apart with an AUC of {:.2f}, most of all {}. What was learned or shown before may not hold for them. "
      "Grade "
      "some, and audit again.",
      counted(newcomers->cases, "new case"),
      newcomers->since.empty() ? "" : " since " + newcomers->since.substr(0, 10),
      newcomers->drift.separation.estimate, fmt::join(newcomers->columns, ", "));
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
              {"refer_at", measured ? Json(name_of(audit.line)) : Json()}};
  fields.update(json_of(audit.figures));
  fields["narrower"] = Json::array();
  for (const auto& [width, more] : audit.narrowing)
    fields["narrower"].push_back({{"width", width}, {"more_grades", more}});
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
  mustache::list figures;
  for (const Figure& figure : kFigures) {
    figures.push_back(mustache::object{{"name", figure.name},
                                       {"value", in_words(audit.figures.*figure.value)},
                                       {"meaning", figure.meaning}});
  }
  const Extractor extractor = status.extractor.value_or(Extractor());
  const std::string notice = notice_of(newcomers);
  mustache::object values{
      {"study", study.filename().string()},
      {"date", fmt::format("{:%F}", fmt::gmtime(std::time(nullptr)))},
      {"proof", proof_in_words(audit)},
      {"differ", !notice.empty()},
      {"notice", notice},
      {"measured", audit.figures.cases > 0},
      {"subject", subject_of(audit)},
      {"disease", disease_at(audit.line, extractor.name)},
      {"figures", figures},
      {"plot", plot_of(audit)},
      {"narrowing", narrowing_in_words(audit)},
      {"size", std::to_string(audit.size)},
      {"drawn", audit.time.substr(0, 10)},
      {"draws", counted(audit.draws, "draw")},
      {"extended", audit.draws > 1},
      {"graders", fmt::format("{}", fmt::join(audit.graders, ", "))},
      {"agreement", agreement_in_words(doubles)},
      {"cases", std::to_string(status.cases)},
      {"reserved", std::to_string(status.reserved)},
      {"extractor", extractor.name},
      {"settings", settings_in_words(status)},
      {"screening", status.models.empty() ? "There is none yet." : model_in_words(status)},
      {"advice", advice_on(status).words}};
  values.merge(counts_of(audit.figures));
  return render_page("validation.html", std::move(values));
}

}  // namespace saccade
