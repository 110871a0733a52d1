#include "study/audit/earlier_audits.h"

#include "base/json.h"

namespace saccade {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Interval, estimate, low, high)

namespace {

/// The names are stored in studies.
void for_each_kept(auto& audit, const auto& visit_value, const auto& visit_interval) {
  visit_value("proof", audit.proof);
  visit_value("number", audit.number);
  visit_value("time", audit.time);
  visit_value("draws", audit.draws);
  visit_value("size", audit.size);
  visit_value("graded", audit.graded);
  visit_value("graders", audit.graders);
  visit_value("model", audit.model);
  visit_value("hash", audit.hash);
  visit_value("threshold", audit.threshold);
  auto& figures = audit.figures;
  visit_value("cases", figures.cases);
  visit_value("diseased", figures.diseased);
  visit_value("healthy", figures.healthy);
  visit_interval("auc", figures.auc);
  visit_interval("sensitivity", figures.sensitivity);
  visit_interval("specificity", figures.specificity);
  visit_interval("ppv", figures.positive_predictive_value);
  visit_interval("npv", figures.negative_predictive_value);
  visit_interval("referral_rate", figures.referral_rate);
  visit_interval("ungradable_rate", figures.ungradable_rate);
}

}  // namespace

std::string record_of(const Audit& audit) {
  nlohmann::json record{{"refer_at", audit.model > 0 ? audit.question.line().name : ""}};
  for_each_kept(
      audit, [&](const char* name, const auto& value) { record[name] = value; },
      [&](const char* name, const std::optional<Interval>& interval) {
        if (interval) record[name] = *interval;
      });
  return json_text(record);
}

std::vector<Audit> earlier_audits(Store& store) {
  std::vector<Audit> audits;
  for (const std::string& text : store.audits.records()) {
    const auto record = nlohmann::json::parse(text);
    Audit audit;
    for_each_kept(
        audit, [&](const char* name, auto& value) { record.at(name).get_to(value); },
        [&](const char* name, std::optional<Interval>& interval) {
          if (record.contains(name)) interval = record.at(name).get<Interval>();
        });
    audit.question = store.question().at(record.at("refer_at").get<std::string>());
    if (audit.size > 0) audits.push_back(std::move(audit));  // all of its cases may have been removed
  }
  return audits;
}

}  // namespace saccade
