#include "app/report/study_status.h"

#include "app/report/audit_report.h"
#include "base/text.h"

namespace saccade {
namespace {

bool is_pinned(const StudyStatus& status, const ModelRecord& model) {
  return status.pin && status.pin->model == model.number;
}

Json json_of(const Settings& settings, const StudyStatus& status) {
  const Method& method = settings.method;
  const auto or_null = [](const std::string& name) { return name.empty() ? Json() : Json(name); };
  return {{"learner", or_null(method.learner)},
          {"strategy", or_null(method.strategy)},
          {"scaling", name_of(method.scaling)},
          {"detectors", or_null(has_detectors(status) ? settings.detectors : "")},
          {"refer_at", settings.refer_at},
          {"sensitivity", method.sensitivity},
          {"audit_share", settings.audit_share},
          {"double_grade", settings.double_share},
          {"seed", method.seed},
          {"svm", json_of(method.svm)},
          {"encoder", or_null(status.encoder)}};
}

Json json_of(const ModelRecord& model) {
  Json fields{{"number", model.number},
              {"time", model.time},
              {"learner", model.settings.method.learner},
              {"refer_at", model.settings.refer_at},
              {"erased", model.hash.empty()}};
  if (model.hash.empty()) return fields;
  fields.update(
      {{"hash", model.hash},
       {"suspect", model.suspect},
       {"normal", model.normal},
       {"threshold", model.threshold},
       {"threshold_supported", !model.provisional},
       {"shipped_screens_because", model.doubt == Doubt::none ? Json() : Json(name_of(model.doubt))},
       {"referred_per_100", model.referred ? Json(std::lround(100 * *model.referred)) : Json()}});
  if (!model.facts.empty()) fields["fit"] = model.facts;
  return fields;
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
      status.cases.all, status.cases.reserved, status.cases.ungradable, status.cases.unreadable,
      counted(status.graded, "case"), status.open, settings_in_words(status));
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
  Json screening = status.models.empty() ? Json() : json_of(status.in_use());
  if (status.pin && status.pin->threshold)
    screening.update({{"threshold", *status.pin->threshold},
                      {"threshold_set_by_hand", true},
                      {"referred_per_100", nullptr}});
  return {{"extractor", status.profile ? Json(status.profile->extractor) : Json()},
          {"cases", status.cases.all},
          {"reserved", status.cases.reserved},
          {"ungradable", status.cases.ungradable},
          {"unreadable", status.cases.unreadable},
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

std::string status_text(Store& store) {
  std::string text;
  store.for_each_finding([&] {
    const std::string finding = store.asked().name;
    text += (text.empty() ? "" : "\n\n") + (finding.empty() ? "" : "Finding      " + finding + "\n") +
            as_text(overview_of(store));
  });
  return text;
}

Json status_json(Store& store) {
  Json all;
  store.for_each_finding([&] {
    const Json own = json_of(overview_of(store));
    if (all.is_null()) all = own;
    if (const std::string finding = store.asked().name; !finding.empty()) all["findings"][finding] = own;
  });
  return all;
}

}  // namespace saccade
