#include "workflow/run_record.h"

#include <fstream>

#include "base/json.h"

namespace saccade {

std::string run_record(const ScreeningRun& run, bool with_findings, std::size_t shortlist) {
  const Profile& profile = run.model.task.profile;
  const Json options{{"detectors", profile.detectors.empty() ? Json() : Json(profile.detectors)},
                     {"refer_at", run.model.task.question.line().name},
                     {"findings", with_findings}};
  const Json exams{{"all", run.tally.all},
                   {"normal", run.tally.normal},
                   {"suspect_by_score", run.tally.suspect},
                   {"urgent", run.tally.urgent},
                   {"ungradable", run.tally.ungradable},
                   {"unreadable", run.tally.unreadable}};
  Json record{{"program", "saccade"},
              {"version", SACCADE_VERSION},
              {"model", run.model_source.empty() ? "shipped" : run.model_source},
              {"model_hash", run.model_hash},
              {"extractor", profile.extractor},
              {"threshold", run.model.threshold},
              {"dust_specks", run.specks()},
              {"options", options},
              {"inputs", run.options.batch.paths},
              {"skipped", run.inputs.skipped},
              {"exams", exams},
              {"notices", run.notices}};
  if (shortlist > 0) record["options"]["shortlist"] = shortlist;
  if (!run.thresholds.empty()) record["finding_thresholds"] = run.thresholds;
  return json_text(record, 2) + '\n';
}

std::optional<RecordedRun> read_run_record(const std::filesystem::path& path) {
  if (std::error_code ignored; !is_regular_file(path, ignored)) return std::nullopt;
  Json record = Json::parse(std::ifstream(path), nullptr, false);
  if (!record.is_object() || record["program"] != "saccade" || !record["options"].is_object())
    return std::nullopt;
  return RecordedRun{record.value("extractor", ""), record["options"].value("refer_at", ""),
                     record["options"].contains("shortlist")};
}

}  // namespace saccade
