#include "app/cli/open_study.h"
#include "app/cli/terminal.h"
#include "app/report/audit_report.h"
#include "core/model/model_file.h"
#include "core/study/grades.h"
#include "core/study/worklist.h"
#include "core/table/text.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

void check_outputs(const ExportOptions& options) {
  std::vector<fs::path> seen;
  for (const fs::path& path :
       {options.model, options.grades, options.features, options.scores, options.report}) {
    if (path.empty()) continue;
    check_writable(path);
    if (std::ranges::count(seen, fs::weakly_canonical(path)) > 0)
      throw Error("{}: give each export its own file.", path.string());
    seen.push_back(fs::weakly_canonical(path));
  }
  if (seen.empty())
    throw Error("give --model, --grades, --features, --scores or --report, with the file to write.");
}

void export_model(Study& study, const fs::path& path) {
  const auto [number, model] = model_in_use(study);
  write_file(path, serialise(model));
  say(fmt::format("Wrote model {} ({}) to {}.", number, hash_of(model), path.string()));
  const std::size_t held = model.classifier ? model.classifier->cases_held() : 0;
  say(held > 0
          ? fmt::format("It holds the features of {}, though no ids or paths. Treat it as patients' data.",
                        counted(held, "graded case"))
          : "It has only weights and each column's scaling.");
}

void export_features(Study& study, const fs::path& path) {
  std::size_t count = 0;
  study.read([&] {
    const std::optional<Extractor> extractor = study.extractor();
    if (!extractor) throw Error("{}: the study has no cases yet.", study.path().string());
    FeatureWriter file(path, *extractor);
    for_each_case(study, [&](const StoredCase& one) {
      file.add(one.record);
      ++count;
    });
    file.commit();
  });
  say(fmt::format("Wrote {} to {}.", counted(count, "row"), path.string()));
}

void export_scores(Study& study, const fs::path& path) {
  const auto [number, model] = model_in_use(study);
  const std::vector<Screened> cases = screen_study(study, model);
  write_verdicts(path, decisions_of(cases, model.task.line));
  say(fmt::format("Wrote {} to {}, by model {} and the grades.", counted(cases.size(), "decision"),
                  path.string(), number));
}

}  // namespace

ExitStatus export_study(const ExportOptions& options) {
  const std::unique_ptr<Study> study = open_study(options.study);
  check_outputs(options);
  if (!options.model.empty()) export_model(*study, options.model);
  if (!options.features.empty()) export_features(*study, options.features);
  if (!options.scores.empty()) export_scores(*study, options.scores);
  if (!options.report.empty()) {
    write_file(options.report, validation_report(overview_of(*study), options.study));
    say(fmt::format("Wrote the validation report to {}.", options.report.string()));
  }
  if (!options.grades.empty()) {
    const std::vector<GradeRecord> log = grade_log(*study);
    write_file(options.grades, grade_log_csv(log, study->settings().line));
    say(fmt::format("Wrote {} to {}.", counted(log.size(), "grade"), options.grades.string()));
  }
  return kDone;
}

}  // namespace saccade
