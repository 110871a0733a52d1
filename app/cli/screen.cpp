#include <algorithm>
#include <unordered_set>

#include "app/cli/batch.h"
#include "app/cli/open_study.h"
#include "app/cli/result_folder.h"
#include "app/cli/screen_videos.h"
#include "app/cli/terminal.h"
#include "app/report/audit_report.h"
#include "app/report/photo_tables.h"
#include "app/report/report.h"
#include "core/model/decide.h"
#include "core/model/model_file.h"
#include "core/study/grades.h"
#include "core/study/models.h"
#include "core/table/text.h"
#include "imaging/analyse/folder.h"
#include "imaging/analyse/study_exams.h"
#include "imaging/retina/shipped.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

/// The first two are for video only. In any other run's folder, files of those names are the user's.
constexpr std::array<std::string_view, 8> kResults{"events.csv",   "videos.csv", kReportPictures,
                                                   "findings.csv", "photos.csv", "scores.csv",
                                                   "report.html",  "run.json"};

void refuse_to_replace_inputs(const ScreenOptions& options, const Inputs& inputs) {
  const fs::path& folder = options.batch.output;
  std::vector<fs::path> paths = files_of(options.batch, inputs);
  paths.insert(paths.end(), {options.study, options.model});
  for (const std::string_view name : kResults) refuse_to_overwrite(folder / name, paths);
  if (!fs::exists(folder / kReportPictures)) return;

  const std::string within = fs::canonical(folder / kReportPictures) / "";
  for (const fs::path& path : paths) {
    if (std::error_code ignored; !fs::canonical(path, ignored).string().starts_with(within)) continue;
    throw Error("{}: this input is in a folder that would be replaced. Choose another output.",
                path.string());
  }
}

std::span<const std::string_view> results_in(const fs::path& folder, const Inputs& inputs) {
  const bool had_videos = Extractor{recorded_extractor(folder / "run.json"), {}}.is_video();
  for (const std::string_view name : std::span(kResults).first(2)) {
    if (inputs.extractor.is_video() && !had_videos && fs::exists(folder / name) &&
        !fs::exists(folder / ".saccade-draft"))
      throw Error("{}: this is not from an earlier run, and would be overwritten. Choose another folder.",
                  (folder / name).string());
  }
  return std::span(kResults).subspan(inputs.extractor.is_video() || had_videos ? 0 : 2);
}

/// Fills in what `run` says of the model.
Model choose_model(const ScreenOptions& options, Study* study, RunRecord& run) {
  const BatchOptions& batch = options.batch;
  Model model;
  if (study != nullptr) {
    NumberedModel found = model_in_use(*study);
    run.model_source = fmt::format("model {} of {}", found.number, options.study.filename().string());
    model = std::move(found.model);
  } else if (!options.model.empty()) {
    run.model_source = options.model.filename();
    model = read_model(options.model);
  } else {
    model = Model::untaught(task_for(shipped_extractor(batch.detectors.value_or(DetectorSet::standard)),
                                     batch.line.value_or(ReferralLine::any)));
  }
  const Task& task = model.task;
  if (task.extractor.is_fundus()) run.detectors = detectors_of(task.extractor);
  if (batch.line.value_or(task.line) != task.line || (batch.detectors && batch.detectors != run.detectors))
    throw Error("{} has its own referral line and detectors. Change them with \"saccade set\".",
                run.model_source);
  run.line = task.line;
  run.extractor = task.extractor.name;
  run.model_hash = run.model_source.empty() ? shipped_model_hash(run.detectors.value()) : hash_of(model);
  run.specks = model.preparation.dust.specks().size();
  run.threshold = model.threshold;
  run.provisional = model.classifier && model.provisional;
  return model;
}

/// The study's grades decide their own exams, which the report's figures must then leave out.
void apply_grades(Study& study, ReferralLine line, std::span<Exam> exams, std::span<Verdict> verdicts) {
  std::size_t applied = 0;
  std::size_t strangers = 0;
  study.read([&] {
    std::unordered_set<std::string> graded;
    for (GradeRecord& entry : grade_log(study)) graded.insert(std::move(entry.id));
    for (std::size_t i = 0; i < exams.size(); ++i) {
      if (!graded.contains(exams[i].record.id)) continue;
      const StoredCase stored = find_case(study, exams[i].record.id).value();
      const bool same = likeness(stored, stored_form(exams[i], "")) == Likeness::same;
      ++(same ? applied : strangers);
      if (!same) continue;
      override_with(stored.record.grade.value(), line, verdicts[i]);
      exams[i].record.grade.reset();
    }
  });
  if (applied > 0) say(fmt::format("The study's grades decide {}.", counted(applied, "case")));
  if (strangers > 0)
    say(fmt::format("The model decides {} whose id the study has graded with other content.",
                    counted(strangers, "case")));
}

void note_audit_and_drift(Study& study, const Inputs& inputs, RunRecord& run) {
  if (const Audit audit = audit_of(study); audit.proof == Proof::shown && audit.hash == run.model_hash)
    run.validation = proof_in_words(audit);
  run.drift = notice_of(beside_study(study, inputs.records()));
  if (!run.drift.empty()) say(run.drift);
}

void say_outcome(const RunRecord& run, const Extractor& extractor, const fs::path& folder) {
  const Tally& tally = run.tally;
  const char* noun = extractor.is_fundus() ? "exam" : extractor.is_video() ? "frame" : "case";
  say(fmt::format("Screened {}: {} normal, {} suspect by score, {} ungradable, {} unreadable.",
                  counted(tally.exams, noun), tally.normal, tally.suspect, tally.ungradable,
                  tally.unreadable));
  if (run.specks > 0)
    say(fmt::format("Discounted {} where the site's camera has dust or a reflection.",
                    counted(run.specks, "place")));
  if (run.provisional)
    say("The grades are too few to support a threshold, so it errs on the side of referring.");
  say(fmt::format("Open {}", (folder / "report.html").string()));
}

}  // namespace

ExitStatus screen(const ScreenOptions& options) {
  const BatchOptions& batch = options.batch;
  const std::unique_ptr<Study> study = options.study.empty() ? nullptr : open_study(options.study);
  RunRecord run{.findings = options.findings, .drawn = options.drawn, .inputs = batch.inputs};
  const Model model = choose_model(options, study.get(), run);
  Inputs inputs = gather(batch.inputs, {model.task.extractor}, run.line, batch.frames);
  refuse_to_replace_inputs(options, inputs);
  const ResultFolder folder(batch.output, results_in(batch.output, inputs));
  Journal journal(batch.output / ".saccade-journal", version_for(inputs.extractor));

  std::optional<FindingsTable> findings;
  if (options.findings) findings.emplace(folder.draft("findings.csv"));
  const ExitStatus status = analyse(
      inputs, batch.threads,
      {.dust = model.preparation.dust.specks(), .findings = options.findings, .report_picture = true},
      [&](std::size_t number, const Photo& photo, const PhotoResult& result) {
        if (findings) findings->add(photo, result.findings);
        if (!result.pictures.contains("report")) return;
        write_file(folder.draft(report_picture(number)), result.pictures.at("report"));
      },
      &journal);
  if (findings) findings->commit();

  std::vector<Verdict> verdicts = decide(inputs.records(), model);
  if (study) apply_grades(*study, run.line, inputs.exams, verdicts);
  if (study) note_audit_and_drift(*study, inputs, run);
  run.skipped = inputs.skipped;
  run.tally = tally_of(verdicts);
  write_verdicts(folder.draft("scores.csv"), verdicts);
  if (inputs.extractor.is_video()) {
    report_videos(options, run, inputs, verdicts, folder);
  } else {
    write_photos_table(folder.draft("photos.csv"), inputs.exams);
    write_file(folder.draft("report.html"), report_page(run, inputs.exams, verdicts));
  }
  write_file(folder.draft("run.json"), as_json(run));
  folder.publish();
  journal.finish();
  say_outcome(run, inputs.extractor, batch.output);
  return status;
}

}  // namespace saccade
