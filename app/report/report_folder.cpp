#include "app/report/report_folder.h"

#include "app/report/eyes_table.h"
#include "app/report/report.h"
#include "app/report/video_report.h"
#include "base/csv_writer.h"
#include "base/text.h"
#include "extract/catalogue.h"
#include "sources/folder.h"
#include "workflow/run_record.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

/// The last says that the others are whole.
constexpr std::array<std::string_view, 10> kResults{
    "events.csv",   "videos.csv", "shortlist.csv", "eyes.csv",    kReportPictures,
    "findings.csv", "photos.csv", "scores.csv",    "report.html", "run.json"};

/// In the folder of a run that does not write it, a file of such a name is the user's.
bool is_written(std::string_view name, const Task& task, bool shortlist) {
  if (name == "eyes.csv") return task.assess != nullptr;
  if (name == "shortlist.csv" && !shortlist) return false;
  return (name != "events.csv" && name != "videos.csv" && name != "shortlist.csv") ||
         task.profile.source == Source::frames;
}

void refuse_to_replace_inputs(const fs::path& folder, const ScreeningRun& run) {
  std::vector<fs::path> paths = run.options.batch.paths;
  std::ranges::move(run.inputs.files(), std::back_inserter(paths));
  paths.insert(paths.end(), {run.options.study, run.options.model});
  for (const std::string_view name : kResults) refuse_to_overwrite(folder / name, paths);
  if (!fs::exists(folder / kReportPictures)) return;
  const std::string within = fs::canonical(folder / kReportPictures) / "";
  for (const fs::path& path : paths) {
    if (std::error_code ignored; fs::canonical(path, ignored).string().starts_with(within))
      throw Error("{}: this input is in a folder that would be replaced. Choose another output.",
                  path.string());
  }
}

std::vector<std::string_view> results_in(const fs::path& folder, const Task& task, bool shortlist) {
  const std::optional<RecordedRun> earlier = read_run_record(folder / "run.json");
  const Task before =
      earlier ? extractor_catalogue().task_of(listing_of(earlier->extractor).profile.extractor) : Task();
  std::vector<std::string_view> names;
  for (const std::string_view name : kResults) {
    const bool now = is_written(name, task, shortlist),
               then = is_written(name, before, earlier && earlier->shortlist);
    if (now && !then && fs::exists(folder / name) && !fs::exists(folder / ".saccade-draft"))
      throw Error("{}: this is not from an earlier run, and would be overwritten. Choose another folder.",
                  (folder / name).string());
    if (now || then) names.push_back(name);
  }
  return names;
}

/// What a clinic needs to know which shots to retake.
std::string photos_csv(std::span<const Case> exams) {
  std::string text = csv_line({"image", "exam", "eye", "quality", "status", "reason"});
  for (const Case& exam : exams) {
    if (exam.photos.empty()) continue;
    const Extractor& extractor = listing_of(exam.photos[0].extractor).extractor;
    for (const Photo& photo : extractor.judged_together(exam.photos)) {
      const Description& found = photo.description;
      const Remarks remarks = extractor.remarks(found);
      // Taking a side view again would not help. Its exam lacks another photograph.
      const std::string status(name_of(remarks.side_view ? Status::ok : found.status));
      text += csv_line({photo.name, exam.id, photo.part,
                        found.status == Status::unreadable ? "" : fmt::format("{}", remarks.quality), status,
                        status == "ok" ? found.reason : fmt::format("{}: {}", status, found.reason)});
    }
  }
  return text;
}

}  // namespace

Journal* ReportFolder::begin(const ScreeningRun& run, Wanted& wanted) {
  refuse_to_replace_inputs(options_.folder, run);
  folder_.emplace(options_.folder, results_in(options_.folder, run.model.task, options_.shortlist > 0));
  journal_.emplace(options_.folder / ".saccade-journal", service_for(run.inputs.profile));
  if (options_.findings)
    findings_.emplace(folder_->draft("findings.csv"))
        .write(csv_line({"image", "kind", "x", "y", "area", "probability", "type"}));
  wanted.findings = options_.findings;
  wanted.report_picture = true;
  return &*journal_;
}

void ReportFolder::photograph(const Photo& photo, const Described& described) {
  const std::string picture = report_picture(photographs_++);
  if (described.pictures.contains("report"))
    write_file(folder_->draft(picture), described.pictures.at("report"));
  if (!findings_) return;
  for (const auto& [kind, x, y, area, probability, type, shown] : described.findings)
    findings_->write(csv_line({photo.name, kind, fmt::format("{:.1f}", x), fmt::format("{:.1f}", y),
                               fmt::format("{:.1f}", area), fmt::format("{}", probability), type}));
}

void ReportFolder::finish(const ScreeningRun& run, const Context& context) {
  if (findings_) findings_->commit();
  write_file(folder_->draft("scores.csv"), verdicts_csv(run.verdicts));
  if (run.inputs.profile.source == Source::frames) {
    write_videos(run, context);
  } else {
    write_file(folder_->draft("photos.csv"), photos_csv(run.inputs.cases));
    if (run.model.task.assess)
      write_file(folder_->draft("eyes.csv"), eyes_csv(run.inputs.cases, run.verdicts));
    write_file(folder_->draft("report.html"), report_page(run, options_.drawn));
  }
  write_file(folder_->draft("run.json"), run_record(run, options_.findings, options_.shortlist));
  folder_->publish();
  journal_->finish();
}

/// The key frames are decoded again, so that no picture need be held.
void ReportFolder::write_videos(const ScreeningRun& run, const Context& context) {
  const std::vector<Timeline> timelines = timelines_of(run.inputs.cases, run.verdicts, options_.event_gap);
  Worker worker(context, service_for(run.inputs.profile), context.threads);
  KeyPictures pictures;
  std::size_t events = 0;
  for (const Timeline& timeline : timelines) {
    events += std::ranges::count(timeline.events, Status::ok, &VideoEvent::status);
    const auto video = std::ranges::find(run.inputs.videos, timeline.video, &Video::name);
    std::vector<ScreenedFrame> peaks;
    for (const VideoEvent& event : shown_events(timeline)) peaks.push_back(event.peak);
    // Events of two findings may overlap.
    std::ranges::sort(peaks, {}, &ScreenedFrame::number);
    const auto same = [](const ScreenedFrame& one, const ScreenedFrame& other) {
      return one.number == other.number;
    };
    peaks.erase(std::unique(peaks.begin(), peaks.end(), same), peaks.end());
    if (video == run.inputs.videos.end() || peaks.empty()) continue;
    for (const auto& [frame, jpeg] : views_in(worker.run(
             PictureJob::for_views(video->path, peaks, video->whole && is_timed(timeline.frames))))) {
      const std::string name = report_picture(pictures.size());
      write_file(folder_->draft(name), jpeg);
      pictures[Frame{video->name, frame}.id()] = name;
    }
  }
  if (options_.shortlist > 0)
    write_shortlist(folder_->draft("shortlist.csv"), timelines, options_.shortlist, run.inputs.cases,
                    run.verdicts);
  write_events(folder_->draft("events.csv"), timelines);
  saccade::write_videos(folder_->draft("videos.csv"), timelines);
  write_file(folder_->draft("report.html"),
             video_page(summary_values(run, options_.drawn), timelines,
                        run.thresholds.size() > 1 ? NAN : run.model.threshold, pictures));
  const auto incomplete = std::ranges::count(timelines, false, &Timeline::complete);
  context.observer.step(
      fmt::format("Found {} in {}{}.", counted(events, "event"), counted(timelines.size(), "video"),
                  incomplete > 0 ? fmt::format(", {} of them incomplete", incomplete) : ""));
}

}  // namespace saccade
