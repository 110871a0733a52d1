#include "app/report/study_status.h"

#include "app/report/audit_report.h"
#include "core/table/text.h"

namespace saccade {
namespace {

/// With no shipped model to start from.
bool starts_blank(const StudyStatus& status) { return status.extractor && !status.extractor->is_fundus(); }

const ModelRecord& in_use(const StudyStatus& status) {
  return status.models.at((status.pin ? status.pin->model : status.models.back().number) - 1);
}

bool is_pinned(const StudyStatus& status, const ModelRecord& model) {
  return status.pin && status.pin->model == model.number;
}

std::string classes_of(const ModelRecord& model) {
  return fmt::format("{} suspect and {} normal", model.suspect, model.normal);
}

Advice advice_with_nothing_left(const ModelRecord& latest) {
  if (latest.provisional) {
    return {
        false,
        fmt::format("No case is left to grade, but {} grades are too few to trust the model. Add more cases.",
                    classes_of(latest))};
  }
  if (latest.outlook.stage == Stage::no_signal)
    return {false,
            "No case is left to grade, and the model hardly tells suspect from normal. Check the grades and "
            "the features."};
  return {true, "You can stop: no case is left to grade. More cases may still improve the model."};
}

Json json_of(const Settings& settings, const StudyStatus& status) {
  const Method& method = settings.method;
  const auto or_null = [](const std::string& name) { return name.empty() ? Json() : Json(name); };
  return {{"learner", or_null(method.learner)},
          {"strategy", or_null(method.strategy)},
          {"scaling", name_of(method.scaling)},
          {"detectors", or_null(starts_blank(status) ? "" : settings.detectors)},
          {"refer_at", name_of(settings.line)},
          {"sensitivity", method.sensitivity},
          {"audit_share", settings.audit_share},
          {"double_grade", settings.double_share},
          {"seed", method.seed},
          {"svm", json_of(method.svm)}};
}

Json json_of(const ModelRecord& model) {
  Json fields{{"number", model.number},
              {"time", model.time},
              {"learner", model.settings.method.learner},
              {"refer_at", name_of(model.settings.line)},
              {"erased", model.hash.empty()}};
  if (model.hash.empty()) return fields;
  fields.update({{"hash", model.hash},
                 {"suspect", model.suspect},
                 {"normal", model.normal},
                 {"threshold", model.threshold},
                 {"threshold_supported", !model.provisional}});
  if (!model.facts.empty()) fields["fit"] = model.facts;
  return fields;
}

std::string svm_in_words(const Method& method) {
  if (!method.learner.starts_with(kSvmLearner.name)) return "";
  const SvmChoices& svm = method.svm;
  const auto or_auto = [](float value) { return value > 0 ? fmt::format("{}", value) : "auto"; };
  return fmt::format("; {}, cost {}, class weight {}",
                     svm.linear ? "linear kernel" : "gamma " + or_auto(svm.gamma), or_auto(svm.cost),
                     svm.balanced ? "balanced" : "none");
}

std::string model_list(const StudyStatus& status) {
  constexpr std::int64_t kListed = 8;
  std::string text = "\n\nModel  Made                  Learner          Suspect  Normal  Threshold";
  for (const ModelRecord& model : status.models) {
    if (model.number + kListed <= status.models.back().number && !is_pinned(status, model)) continue;
    text += fmt::format("\n{:>5}  {}  {:<15}  ", model.number, model.time, model.settings.method.learner);
    text += model.hash.empty()
                ? "erased by a removal"
                : fmt::format("{:>7}  {:>6}  {:>9.3f}", model.suspect, model.normal, model.threshold);
    if (is_pinned(status, model)) text += "  pinned";
  }
  return text;
}

}  // namespace

Advice advice_on(const StudyStatus& status) {
  if (!status.fault.empty()) return {false, "The model could not be brought up to date. " + status.fault};
  if (status.models.empty() || status.cases == 0)
    return {false, "There are no cases yet. Add some with \"saccade add\"."};
  const ModelRecord& latest = status.models.back();
  const double gain = std::max(0.0, latest.outlook.gain.value_or(0));
  if (latest.outlook.stage == Stage::settled) {
    return {true,
            fmt::format("You can stop: more grading is unlikely to help. The later half of the grades added "
                        "an estimated {:.3f} to the AUC.",
                        gain)};
  }
  if (status.open == 0) return advice_with_nothing_left(latest);
  switch (latest.outlook.stage) {
    case Stage::few_of_a_class:
      return {false, fmt::format("Keep grading: the model has {} grades, and needs at least {} of each.",
                                 classes_of(latest), Outlook::kLeastOfEachClass)};
    case Stage::few_groups:
      return {false,
              fmt::format(
                  "Keep grading, and in more patients or videos: each class should come from at least {}.",
                  Outlook::kLeastOfEachClass)};
    case Stage::few_grades:
      return {false, fmt::format(
                         "Keep grading: it takes {} grades to tell whether more will help, and there are {}.",
                         status.least_grades, latest.suspect + latest.normal)};
    case Stage::no_signal:
      return {false,
              "Keep grading: so far the model hardly tells suspect from normal. If that lasts, check the "
              "grades and the features."};
    default:
      return {false,
              fmt::format("Keep grading: more is likely to help. The later half of the grades added an "
                          "estimated {:.3f} to the AUC.",
                          gain)};
  }
}

std::string settings_in_words(const StudyStatus& status) {
  const Settings& settings = status.settings;
  const Method& method = settings.method;
  const auto or_default = [](const std::string& name) { return name.empty() ? "default" : name; };
  return fmt::format(
             "{} learner, {} strategy, {} scaling, {}refer at {}, sensitivity {}, audit share {}, seed {}",
             or_default(method.learner), or_default(method.strategy), name_of(method.scaling),
             starts_blank(status) ? "" : or_default(settings.detectors) + " detectors, ",
             name_of(settings.line), method.sensitivity, settings.audit_share, method.seed) +
         svm_in_words(method);
}

std::string model_in_words(const StudyStatus& status) {
  const ModelRecord& model = in_use(status);
  const std::string name = status.pin ? fmt::format("Model {} is pinned (the latest is {}). It", model.number,
                                                    status.models.back().number)
                                      : fmt::format("Model {}", model.number);
  if (status.pin && status.pin->threshold)
    return fmt::format("{} learned from {} grades. Its threshold was set by hand, to {:.4g}.", name,
                       classes_of(model), *status.pin->threshold);
  if (model.suspect + model.normal == 0)
    return starts_blank(status) ? "There is no model until there are grades."
                                : name + " is the shipped model, with no grades from this site.";
  const std::string threshold =
      !model.provisional ? fmt::format("Its threshold of {:.3f} aims at a sensitivity of {}.",
                                       model.threshold, model.settings.method.sensitivity)
      : starts_blank(status)
          ? "They are too few to support a threshold, so it errs on the side of referring."
          : "They are too few to support a threshold, so it refers all that the shipped model does.";
  const bool stuck = model.facts.contains("converged") && model.facts.at("converged") == 0;
  return fmt::format("{} learned from {} grades. {}{}", name, classes_of(model), threshold,
                     stuck ? " Its solver did not converge: scale the features, or lower the cost." : "");
}

Json json_of(const SvmChoices& svm) {
  const auto or_auto = [](double value) { return value > 0 ? Json(value) : Json("auto"); };
  return {{"kernel", svm.linear ? "linear" : "rbf"},
          {"cost", or_auto(svm.cost)},
          {"gamma", or_auto(svm.gamma)},
          {"class_weight", svm.balanced ? "balanced" : "none"},
          {"bootstraps", svm.bootstraps},
          {"bootstrap_size", svm.bootstrap_size > 0 ? Json(svm.bootstrap_size) : Json("auto")}};
}

std::string as_text(const Overview& overview) {
  const StudyStatus& status = overview.status;
  std::string text = fmt::format(
      "Cases        {}: {} in the audit's reserve, {} ungradable, {} unreadable\n"
      "Grades       {} graded, {} left to ask about\n"
      "Settings     {}\n",
      status.cases, status.reserved, status.ungradable, status.unreadable, counted(status.graded, "case"),
      status.open, settings_in_words(status));
  if (!status.models.empty()) text += fmt::format("Screening    {}\n", model_in_words(status));
  if (status.settings.double_share > 0 || overview.double_grading.pairs > 0)
    text += fmt::format("Agreement    {}\n", agreement_in_words(overview.double_grading));
  if (const std::string notice = notice_of(overview.newcomers); !notice.empty())
    text += fmt::format("Notice       {}\n", notice);
  text += fmt::format("Performance  {}\n{}\n{}", proof_in_words(overview.audit),
                      figures_in_words(overview.audit, "             "), advice_on(status).words);
  return status.models.size() > 1 ? text + model_list(status) : text;
}

Json json_of(const Overview& overview) {
  const StudyStatus& status = overview.status;
  const Advice advice = advice_on(status);
  Json models = Json::array();
  for (const ModelRecord& model : status.models) models.push_back(json_of(model));
  static const Outlook none;
  const Outlook& outlook = status.models.empty() ? none : status.models.back().outlook;
  Json screening = status.models.empty() ? Json() : json_of(in_use(status));
  if (status.pin && status.pin->threshold)
    screening.update({{"threshold", *status.pin->threshold}, {"threshold_set_by_hand", true}});
  return {{"extractor", status.extractor ? Json(status.extractor->name) : Json()},
          {"cases", status.cases},
          {"reserved", status.reserved},
          {"ungradable", status.ungradable},
          {"unreadable", status.unreadable},
          {"graded", status.graded},
          {"grades", status.log_entries},
          {"left_to_ask", status.open},
          {"stop", advice.stop},
          {"advice", advice.words},
          {"stage", name_of(outlook.stage)},
          {"estimated_gain", outlook.gain ? Json(*outlook.gain) : Json()},
          {"settings", json_of(status.settings, status)},
          {"pinned", status.pin ? Json(status.pin->model) : Json()},
          {"model", screening},
          {"models", models},
          {"audit", json_of(overview.audit)},
          {"agreement", json_of(overview.double_grading)},
          {"new_cases", json_of(overview.newcomers)}};
}

}  // namespace saccade
