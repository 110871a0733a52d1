#pragma once

#include "app/cli/commands.h"
#include "imaging/analyse/inputs.h"
#include "imaging/analyse/pipeline.h"

// The steps that the commands which analyse inputs share, with what they tell the user.
namespace saccade {

/// This program as its own worker.
[[nodiscard]] WorkerOptions own_worker(DetectorSet detectors);
[[nodiscard]] PipelineOptions pipeline_for(const Extractor& extractor, int threads);

[[nodiscard]] VideoWorker own_video_worker(int threads, Journal* journal = nullptr);

/// Programs of one version give the same results for these features.
[[nodiscard]] std::string version_for(const Extractor& extractor);

/// Fundus exams, video and any table. Unless `detectors` are given, rows of either set are taken.
[[nodiscard]] std::vector<Extractor> any_input(std::optional<DetectorSet> detectors);

/// Gathers the inputs, and says how photographs were grouped and which files and columns were passed over.
[[nodiscard]] Inputs gather(std::span<const std::filesystem::path> paths, std::vector<Extractor> accepted,
                            ReferralLine line, bool frames);

/// Throws Error if writing `output` would replace one of `paths`.
void refuse_to_overwrite(const std::filesystem::path& output, std::span<const std::filesystem::path> paths);
/// The paths that were given, and every photograph and video that they led to.
[[nodiscard]] std::vector<std::filesystem::path> files_of(const BatchOptions& options, const Inputs& inputs);

[[nodiscard]] std::size_t photos_to_analyse(std::span<const Exam> exams);

/// Calls `work` with an observer that moves a progress bar and names each unreadable file.
void watch_analysis(std::span<const Exam> exams, const std::function<void(const PhotoObserver&)>& work);

/// Counts the frames on a terminal, and says so if the video is incomplete.
[[nodiscard]] std::vector<Exam> analyse_video(VideoWorker& worker, const Video& video);

void say_repeats(const std::vector<std::pair<std::string, std::string>>& repeats);
[[nodiscard]] ExitStatus exit_status_of(std::span<const Exam> exams);

/// All of that, for inputs that go into no study.
ExitStatus analyse(Inputs& inputs, int threads, const Wanted& wanted = {}, const PhotoObserver& observe = {},
                   Journal* journal = nullptr);

}  // namespace saccade
