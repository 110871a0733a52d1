#include <algorithm>

#include "app/cli/batch.h"
#include "app/cli/result_folder.h"
#include "app/cli/terminal.h"
#include "app/report/photo_tables.h"
#include "app/report/report.h"
#include "core/model/decide.h"
#include "core/table/files.h"
#include "core/table/text.h"
#include "imaging/analyse/folder.h"
#include "imaging/retina/shipped.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

void refuse_to_replace_inputs(const BatchOptions& options, const Inputs& inputs) {
  for (const std::string_view name : ResultFolder::kNames)
    refuse_to_overwrite(options.output / name, options, inputs);
  const fs::path pictures = options.output / kReportPictures;
  if (!fs::exists(pictures)) return;
  const std::string within = fs::canonical(pictures) / "";
  for (const Exam& exam : inputs.exams) {
    for (const Photo& photo : exam.photos) {
      if (std::error_code ignored; !fs::canonical(photo.path, ignored).string().starts_with(within)) continue;
      throw Error("{}: this input is in a folder that would be replaced. Choose another output.",
                  photo.path.string());
    }
  }
}

void say_outcome(const Tally& tally, const fs::path& folder) {
  say(fmt::format("Screened {}: {} normal, {} suspect by score, {} ungradable, {} unreadable.",
                  counted(tally.exams, "exam"), tally.normal, tally.suspect, tally.ungradable,
                  tally.unreadable));
  say(fmt::format("Open {}", (folder / "report.html").string()));
}

}  // namespace

ExitStatus screen(const ScreenOptions& options) {
  const BatchOptions& batch = options.batch;
  Inputs inputs = gather(batch);
  refuse_to_replace_inputs(batch, inputs);
  const ResultFolder folder(batch.output);

  std::optional<FindingsTable> findings;
  if (options.findings) findings.emplace(folder.draft("findings.csv"));
  const ExitStatus status =
      analyse(inputs, batch, {.findings = options.findings, .report_picture = true},
              [&](std::size_t number, const Photo& photo, const PhotoResult& result) {
                if (findings) findings->add(photo, result.findings);
                if (!result.pictures.contains("report")) return;
                write_file(folder.draft(report_picture(number)), result.pictures.at("report"));
              });
  if (findings) findings->commit();

  const Model model = shipped_exam_model(batch.detectors, batch.line);
  std::vector<Verdict> verdicts;
  verdicts.reserve(inputs.exams.size());
  for (const Exam& exam : inputs.exams) verdicts.push_back(decide(exam.record, model));
  const RunRecord run{.detectors = batch.detectors,
                      .line = batch.line,
                      .extractor = shipped_extractor(batch.detectors).name,
                      .model_hash = shipped_model_hash(batch.detectors),
                      .threshold = model.threshold(),
                      .findings = options.findings,
                      .drawn = options.drawn,
                      .inputs = batch.inputs,
                      .skipped = inputs.skipped,
                      .tally = tally_of(verdicts)};
  write_verdicts(folder.draft("scores.csv"), verdicts);
  write_photos_table(folder.draft("photos.csv"), inputs.exams);
  write_file(folder.draft("report.html"), report_page(run, inputs.exams, verdicts));
  write_file(folder.draft("run.json"), as_json(run));
  folder.publish();
  say_outcome(run.tally, batch.output);
  return status;
}

}  // namespace saccade
