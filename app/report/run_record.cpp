#include "app/report/run_record.h"

#include <fstream>

#include "app/report/json_text.h"

namespace saccade {

Tally tally_of(std::span<const Verdict> verdicts) {
  Tally tally{.exams = verdicts.size()};
  for (const Verdict& verdict : verdicts) {
    if (verdict.status == Status::ok) ++(verdict.suspect ? tally.suspect : tally.normal);
    if (verdict.status == Status::ungradable) ++tally.ungradable;
    if (verdict.status == Status::unreadable) ++tally.unreadable;
  }
  return tally;
}

std::string as_json(const RunRecord& run) {
  const Json options{{"detectors", run.detectors ? Json(name_of(*run.detectors)) : Json()},
                     {"refer_at", name_of(run.line)},
                     {"findings", run.findings}};
  const Json exams{{"all", run.tally.exams},
                   {"normal", run.tally.normal},
                   {"suspect_by_score", run.tally.suspect},
                   {"ungradable", run.tally.ungradable},
                   {"unreadable", run.tally.unreadable}};
  const Json record{{"program", "saccade"},
                    {"version", SACCADE_VERSION},
                    {"model", run.model_source.empty() ? "shipped" : run.model_source},
                    {"model_hash", run.model_hash},
                    {"extractor", run.extractor},
                    {"threshold", run.threshold},
                    {"dust_specks", run.specks},
                    {"options", options},
                    {"inputs", run.inputs},
                    {"skipped", run.skipped},
                    {"exams", exams}};
  return json_text(record, 2) + '\n';
}

std::optional<ReferralLine> recorded_line(const std::filesystem::path& path) {
  if (std::error_code ignored; !is_regular_file(path, ignored)) return std::nullopt;
  Json record = Json::parse(std::ifstream(path), nullptr, false);
  if (!record.is_object() || record["program"] != "saccade" || !record["options"].is_object())
    return std::nullopt;
  return record["options"]["refer_at"] == name_of(ReferralLine::moderate) ? ReferralLine::moderate
                                                                          : ReferralLine::any;
}

std::string recorded_extractor(const std::filesystem::path& path) {
  return recorded_line(path) ? Json::parse(std::ifstream(path)).value("extractor", "") : "";
}

}  // namespace saccade
