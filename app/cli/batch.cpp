#include "app/cli/batch.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/cli/terminal.h"
#include "core/table/text.h"
#include "imaging/analyse/cluster.h"
#include "imaging/endoscopy/descriptor.h"
#include "imaging/retina/shipped.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

/// This link stays true even if the program's file is replaced during a long run.
constexpr const char* kThisProgram = "/proc/self/exe";

std::string listed(std::span<const std::string> names) {
  constexpr std::size_t kMost = 12;
  return fmt::format("{}{}", fmt::join(names.first(std::min(kMost, names.size())), ", "),
                     names.size() > kMost ? ", ..." : "");
}

void describe_table(const Inputs& inputs) {
  const std::vector<std::string>& columns = inputs.extractor.columns;
  say(fmt::format("Found {} with {}: {}.", counted(inputs.exams.size(), "case"),
                  counted(columns.size(), "feature"), listed(columns)));
  if (!inputs.unused_columns.empty())
    say(fmt::format("Not used as features: {}.", listed(inputs.unused_columns)));
  const auto lacking =
      std::ranges::count_if(inputs.exams, [](const Exam& exam) { return exam.record.status != Status::ok; });
  if (lacking > 0)
    say(fmt::format("Values are missing in {}; such cases are always referred.", counted(lacking, "case")));
}

void describe_exams(const Inputs& inputs) {
  say(fmt::format("Found {} with {}.", counted(inputs.exams.size(), "exam"),
                  counted(inputs.photo_count(), "photograph")));
  if (inputs.joined_by_study > 0)
    say(fmt::format("Joined {} by DICOM study.", counted(inputs.joined_by_study, "exam")));
  if (inputs.joined_by_name > 0) {
    say(fmt::format("Joined {} by file names that differ only in an eye suffix.",
                    counted(inputs.joined_by_name, "exam")));
  }
}

}  // namespace

WorkerOptions own_worker(DetectorSet detectors) {
  return {{kThisProgram, "worker", "--detectors", std::string(name_of(detectors))}};
}

VideoWorker own_video_worker(int threads, Journal* journal) {
  return {{{kThisProgram, "video-worker"}}, threads, journal};
}

std::string version_for(const Extractor& extractor) { return SACCADE_VERSION "/" + extractor.name; }

ExitStatus relay(const std::string& version) {
  for (const DetectorSet set : kDetectorSets) {
    if (version_for(shipped_extractor(set)) != version) continue;
    relay_photos(own_worker(set));
    return kDone;
  }
  throw Error("this is version {}, which cannot stand in for {}. Install the same version on every machine.",
              SACCADE_VERSION, version);
}

PipelineOptions pipeline_for(const Extractor& extractor, int threads) {
  const DetectorSet detectors = extractor.is_fundus() ? detectors_of(extractor) : DetectorSet::standard;
  PipelineOptions options{.detectors = detectors,
                          .worker = own_worker(detectors),
                          .workers = threads,
                          .version = version_for(extractor)};
  if (const char* socket = std::getenv("SACCADE_CLUSTER_SOCKET"))
    options.cluster = std::stoi(socket);  // from saccade-cluster
  return options;
}

std::vector<Extractor> any_input(std::optional<DetectorSet> detectors) {
  std::vector<Extractor> accepted;
  for (const DetectorSet set : kDetectorSets) {
    if (set == detectors.value_or(set)) accepted.push_back(shipped_extractor(set));
  }
  accepted.push_back(frame_extractor());
  accepted.push_back({std::string(Extractor::kTable), {}});
  return accepted;
}

Inputs gather(std::span<const fs::path> paths, std::vector<Extractor> accepted, ReferralLine line,
              bool frames) {
  Inputs inputs = gather_inputs(paths, std::move(accepted), line, frames);
  const bool video = inputs.extractor.is_video();
  say_each(inputs.skipped, [&](const fs::path& path) {
    return fmt::format("Skipped {}: not a {}.", path.string(), video ? "video" : "photograph");
  });
  if (inputs.extractor.is_table()) describe_table(inputs);
  if (inputs.extractor.is_fundus()) describe_exams(inputs);
  if (video)
    say(fmt::format("Found {}.", inputs.videos.empty() ? counted(inputs.exams.size(), "frame")
                                                       : counted(inputs.videos.size(), "video")));
  return inputs;
}

void refuse_to_overwrite(const fs::path& output, std::span<const fs::path> paths) {
  std::error_code ignored;
  if (fs::exists(output, ignored) && std::ranges::any_of(paths, [&](const fs::path& input) {
        return fs::equivalent(input, output, ignored);
      }))
    throw Error("{}: this is an input, and would be overwritten. Choose another output.", output.string());
}

std::vector<fs::path> files_of(const BatchOptions& options, const Inputs& inputs) {
  std::vector<fs::path> files = options.inputs;
  for (const Exam& exam : inputs.exams) {
    for (const Photo& photo : exam.photos) files.push_back(photo.path);
  }
  for (const Video& video : inputs.videos) files.push_back(video.path);
  return files;
}

std::vector<Exam> analyse_video(VideoWorker& worker, const Video& video) {
  Progress progress(printable(video.name), std::nullopt);
  std::vector<Exam> exams = worker.analyse(video, [&](std::size_t frames) { progress.advance(frames); });
  progress.clear();
  const auto lost = std::find_if(exams.rbegin(), exams.rend(),
                                 [](const Exam& exam) { return exam.record.status == Status::unreadable; });
  if (lost != exams.rend())
    say(fmt::format("{} is incomplete. {}: {}.", video.path.string(), lost->record.id, lost->record.trouble));
  return exams;
}

std::size_t photos_to_analyse(std::span<const Exam> exams) {
  std::size_t waiting = 0;
  for (const Exam& exam : exams) waiting += std::ranges::count(exam.photos, false, &Photo::analysed);
  return waiting;
}

void watch_analysis(std::span<const Exam> exams, const std::function<void(const PhotoObserver&)>& work) {
  Progress progress("Analysing", photos_to_analyse(exams));
  work([&](std::size_t /*number*/, const Photo& photo, const PhotoResult& /*result*/) {
    if (photo.summary.status == Status::unreadable) {
      progress.clear();
      say(fmt::format("{}: unreadable: {}.", photo.path.empty() ? "(no file named)" : photo.path.string(),
                      photo.summary.reason));
    }
    progress.advance();
  });
}

void say_repeats(const std::vector<std::pair<std::string, std::string>>& repeats) {
  say_each(repeats, [](const auto& ids) {
    return fmt::format(R"(Exams "{}" and "{}" hold the same picture, so they share a group.)", ids.first,
                       ids.second);
  });
}

ExitStatus exit_status_of(std::span<const Exam> exams) {
  const auto unreadable = [](const Exam& exam) { return exam.record.status == Status::unreadable; };
  return std::ranges::any_of(exams, unreadable) ? kSomeUnreadable : kDone;
}

ExitStatus analyse(Inputs& inputs, int threads, const Wanted& wanted, const PhotoObserver& observe,
                   Journal* journal) {
  PipelineOptions pipeline = pipeline_for(inputs.extractor, threads);
  pipeline.wanted = wanted;
  pipeline.journal = journal;
  watch_analysis(inputs.exams, [&](const PhotoObserver& watch) {
    analyse_exams(inputs.exams, pipeline,
                  [&](std::size_t number, const Photo& photo, const PhotoResult& result) {
                    if (observe) observe(number, photo, result);
                    watch(number, photo, result);
                  });
  });
  say_repeats(group_repeated_pictures(inputs.exams));
  VideoWorker worker = own_video_worker(threads, journal);
  for (const Video& video : inputs.videos)
    std::ranges::move(analyse_video(worker, video), std::back_inserter(inputs.exams));
  if (journal != nullptr && journal->resumed() > 0)
    say(fmt::format("Took {} from an interrupted run.",
                    counted(journal->resumed(), inputs.videos.empty() ? "photograph" : "video")));
  return exit_status_of(inputs.exams);
}

}  // namespace saccade
