#include "app/cli/batch.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/cli/terminal.h"
#include "core/table/text.h"
#include "imaging/retina/shipped.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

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
  // This link stays true even if the program's file is replaced during a long run.
  return {{"/proc/self/exe", "worker", "--detectors", std::string(name_of(detectors))}};
}

PipelineOptions pipeline_for(const Extractor& extractor, int threads) {
  const DetectorSet detectors = extractor.is_table() ? DetectorSet::standard : detectors_of(extractor);
  return {detectors, own_worker(detectors), threads, {}};
}

std::vector<Extractor> any_input(std::optional<DetectorSet> detectors) {
  std::vector<Extractor> accepted;
  for (const DetectorSet set : kDetectorSets) {
    if (set == detectors.value_or(set)) accepted.push_back(shipped_extractor(set));
  }
  accepted.push_back({std::string(Extractor::kTable), {}});
  return accepted;
}

Inputs gather(std::span<const fs::path> paths, std::vector<Extractor> accepted, ReferralLine line) {
  Inputs inputs = gather_inputs(paths, std::move(accepted), line);
  say_each(inputs.skipped,
           [](const fs::path& path) { return fmt::format("Skipped {}: not a photograph.", path.string()); });
  inputs.extractor.is_table() ? describe_table(inputs) : describe_exams(inputs);
  return inputs;
}

void refuse_to_overwrite(const fs::path& output, std::span<const fs::path> paths,
                         std::span<const Exam> exams) {
  std::error_code ignored;
  if (!fs::exists(output, ignored)) return;
  const auto check = [&](const fs::path& input) {
    if (fs::equivalent(input, output, ignored)) {
      throw Error("{}: this is an input, and would be overwritten. Choose another output.", output.string());
    }
  };
  std::ranges::for_each(paths, check);
  for (const Exam& exam : exams) std::ranges::for_each(exam.photos, check, &Photo::path);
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

ExitStatus analyse(Inputs& inputs, int threads, const Wanted& wanted, const PhotoObserver& observe) {
  PipelineOptions pipeline = pipeline_for(inputs.extractor, threads);
  pipeline.wanted = wanted;
  watch_analysis(inputs.exams, [&](const PhotoObserver& watch) {
    analyse_exams(inputs.exams, pipeline,
                  [&](std::size_t number, const Photo& photo, const PhotoResult& result) {
                    if (observe) observe(number, photo, result);
                    watch(number, photo, result);
                  });
  });
  say_repeats(group_repeated_pictures(inputs.exams));
  return exit_status_of(inputs.exams);
}

}  // namespace saccade
