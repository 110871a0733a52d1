#include "workflow/advice.h"

namespace saccade {
namespace {

std::string classes_of(const ModelRecord& model) {
  return fmt::format("{} suspect and {} normal", model.suspect, model.normal);
}

std::string doubt_in_words(Doubt doubt, std::string_view outcome = "The shipped model screens") {
  const std::string fault =
      doubt == Doubt::against_shipped ? "run against it: what it finds suspect they tend to call normal"
      : doubt == Doubt::no_signal
          ? "show no signal so far"
          : fmt::format("are too few: each class must come from at least {} patients", kLeastForThreshold);
  return fmt::format("{}, because the site's grades {}.", outcome, fault);
}

/// Empty unless there is a reason to think that the grades are wrong.
std::string advice_on_doubt(const StudyStatus& status) {
  const ModelRecord& latest = status.models.back();
  const std::string why = status.in_use().number == latest.number
                              ? doubt_in_words(latest.doubt)
                              : doubt_in_words(latest.doubt, "The latest model is the shipped one");
  if (latest.doubt == Doubt::against_shipped)
    return "Check the grades: normal and suspect may be swapped, or given to the wrong cases. " + why;
  if (latest.doubt != Doubt::no_signal) return "";
  return (status.open == 0 ? "No case is left to grade. Check the grades, or add more cases. "
                           : "Keep grading, and check the grades if this lasts. ") +
         why;
}

std::string threshold_in_words(const ModelRecord& model, bool starts_blank) {
  if (model.doubt != Doubt::none) return doubt_in_words(model.doubt);
  if (model.easing)
    return fmt::format(
        "Its threshold of {:.3f} is on its way from the shipped model's to a sensitivity of {}.",
        model.threshold, model.settings.method.sensitivity);
  if (!model.provisional)
    return fmt::format("Its threshold of {:.3f} aims at a sensitivity of {}.", model.threshold,
                       model.settings.method.sensitivity);
  if (!starts_blank)
    return "They are too few to support a threshold, so it refers all that the shipped model does.";
  return std::min(model.suspect, model.normal) < kLeastForThreshold
             ? "They are too few to support a threshold, so it errs on the side of referring."
             : "They are of too few patients or videos to support a threshold, so it errs on the side of "
               "referring.";
}

std::string referrals_in_words(const ModelRecord& model) {
  return model.referred ? fmt::format(" It refers {:.0f} in 100 of the study's cases.", 100 * *model.referred)
                        : "";
}

Advice advice_with_nothing_left(const ModelRecord& latest) {
  if (latest.provisional && std::min(latest.suspect, latest.normal) >= kLeastForThreshold)
    return {false,
            "No case is left to grade, but the grades are of too few patients or videos to trust the model. "
            "Add more."};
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

std::string svm_in_words(const Method& method) {
  if (!method.learner.starts_with(kSvmLearner.name)) return "";
  const SvmChoices& svm = method.svm;
  const auto or_auto = [](float value) { return value > 0 ? fmt::format("{}", value) : "auto"; };
  return fmt::format("; {}, cost {}, class weight {}",
                     svm.linear ? "linear kernel" : "gamma " + or_auto(svm.gamma), or_auto(svm.cost),
                     svm.balanced ? "balanced" : "none");
}

}  // namespace

Advice advice_on(const StudyStatus& status) {
  if (!status.fault.empty()) return {false, "The model could not be brought up to date. " + status.fault};
  if (status.models.empty() || status.cases.all == 0)
    return {false, "There are no cases yet. Add some with \"saccade add\"."};
  const ModelRecord& latest = status.models.back();
  const double gain = std::max(0.0, latest.outlook.gain.value_or(0));
  if (latest.outlook.stage == Stage::settled) {
    return {true,
            fmt::format("You can stop: more grading is unlikely to help. The later half of the grades added "
                        "an estimated {:.3f} to the AUC.",
                        gain)};
  }
  if (std::string words = advice_on_doubt(status); !words.empty()) return {false, std::move(words)};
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
             !has_detectors(status) ? "" : or_default(settings.detectors) + " detectors, ", settings.refer_at,
             method.sensitivity, settings.audit_share, method.seed) +
         svm_in_words(method) +
         (status.encoder.empty() || status.encoder == "texture" ? "" : "; encoder " + status.encoder);
}

std::string model_in_words(const StudyStatus& status) {
  const ModelRecord& model = status.in_use();
  const std::string name = status.pin ? fmt::format("Model {} is pinned (the latest is {}). It", model.number,
                                                    status.models.back().number)
                                      : fmt::format("Model {}", model.number);
  if (status.pin && status.pin->threshold)
    return fmt::format("{} learned from {} grades. Its threshold was set by hand, to {:.4g}.{}", name,
                       classes_of(model), *status.pin->threshold,
                       model.doubt == Doubt::none ? "" : fmt::format(" {}", doubt_in_words(model.doubt)));
  if (model.suspect + model.normal == 0)
    return status.starts_blank
               ? "There is no model until there are grades."
               : name + " is the shipped model, with no grades from this site." + referrals_in_words(model);
  const bool stuck = model.facts.contains("converged") && model.facts.at("converged") == 0;
  return fmt::format("{} learned from {} grades. {}{}{}", name, classes_of(model),
                     threshold_in_words(model, status.starts_blank), referrals_in_words(model),
                     stuck ? " Its solver did not converge: scale the features, or lower the cost." : "");
}

std::string caution_in_words(const Model& model) {
  if (model.doubt != Doubt::none) return doubt_in_words(model.doubt);
  if (!model.classifier || !model.provisional) return "";
  return "The grades are too few to support a threshold, so it errs on the side of referring.";
}

}  // namespace saccade
