#include "base/text.h"
#include "learn/model/model_file.h"
#include "study/grading/worklist.h"
#include "workflow/study.h"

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
  if (seen.empty() && options.clips.empty())
    throw Error(
        "give --model, --grades, --features, --scores or --report with the file to write, or --clips or "
        "--results with a "
        "folder.");
}

void export_model(Store& store, const fs::path& path, Observer& observer) {
  const auto [number, model] = model_in_use(store);
  write_file(path, serialise(model));
  observer.step(fmt::format("Wrote model {} ({}) to {}.", number, hash_of(model), path.string()));
  const std::size_t held = model.classifier ? model.classifier->cases_held() : 0;
  if (held == 0) return observer.step("It has only weights and each column's scaling.");
  observer.notice(
      {"privacy",
       fmt::format("It holds the features of {}, though no ids or paths. Treat it as patients' data.",
                   counted(held, "graded case"))});
}

void export_features(Store& store, const fs::path& path, Observer& observer) {
  store.read([&] {
    const Profile profile = store.required_profile();
    FeatureWriter file(path, profile);
    store.cases.for_each([&](const StoredCase& one) { file.add(one.record); });
    file.commit();
    observer.step(fmt::format("Wrote {} to {}.", counted(store.cases.counts().all, "row"), path.string()));
  });
}

}  // namespace

Cells grade_log_of(Store& store) {
  Cells all;
  store.for_each_finding([&] {
    const Cells log = grade_log_cells(store.grades.log(), store.question());
    all.insert(all.end(), log.begin() + (all.empty() ? 0 : 1), log.end());
  });
  return all;
}

void export_study(Store& store, const ExportOptions& options,
                  const std::function<std::string(const Overview&)>& render_report, const Context& context) {
  Observer& observer = context.observer;
  check_outputs(options);
  if (!options.model.empty() || !options.report.empty()) store.require_one_finding("a model or a report");
  if (!options.clips.empty()) export_clips(store, options.clips, context);
  if (!options.model.empty()) export_model(store, options.model, observer);
  if (!options.features.empty()) export_features(store, options.features, observer);
  if (!options.scores.empty()) {
    const std::vector<Verdict> decisions = study_decisions(store);
    write_file(options.scores, verdicts_csv(decisions));
    observer.step(fmt::format(
        "Wrote {} to {}, by {} and the grades.", counted(decisions.size(), "decision"),
        options.scores.string(),
        store.asked().alone ? fmt::format("model {}", number_in_use(store)) : "each finding's model"));
  }
  if (!options.report.empty()) {
    write_file(options.report, render_report(overview_of(store)));
    observer.step(fmt::format("Wrote the validation report to {}.", options.report.string()));
  }
  if (!options.grades.empty()) {
    const Cells log = grade_log_of(store);
    write_file(options.grades, csv_text(log));
    observer.step(fmt::format("Wrote {} to {}.", counted(log.size() - 1, "grade"), options.grades.string()));
  }
}

}  // namespace saccade
