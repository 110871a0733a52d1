#include "app/cli/batch.h"

#include <algorithm>

#include "app/cli/terminal.h"
#include "core/table/text.h"
#include "imaging/retina/shipped.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

constexpr std::size_t kMostNamed = 10;

template <typename Item, typename Describe>
void say_each(const std::vector<Item>& items, Describe describe) {
  for (std::size_t i = 0; i < std::min(items.size(), kMostNamed); ++i) say(describe(items[i]));
  if (items.size() > kMostNamed) say(fmt::format("... and {} more like that.", items.size() - kMostNamed));
}

}  // namespace

WorkerOptions own_worker(DetectorSet detectors) {
  // This link stays true even if the program's file is replaced during a long run.
  return {{"/proc/self/exe", "worker", "--detectors", std::string(name_of(detectors))}};
}

Inputs gather(const BatchOptions& options) {
  Inputs inputs = gather_inputs(options.inputs, shipped_extractor(options.detectors), options.line);
  say_each(inputs.skipped,
           [](const fs::path& path) { return fmt::format("Skipped {}: not a photograph.", path.string()); });
  say(fmt::format("Found {} with {}.", counted(inputs.exams.size(), "exam"),
                  counted(inputs.photo_count(), "photograph")));
  if (inputs.joined_by_study > 0)
    say(fmt::format("Joined {} by DICOM study.", counted(inputs.joined_by_study, "exam")));
  if (inputs.joined_by_name > 0) {
    say(fmt::format("Joined {} by file names that differ only in an eye suffix.",
                    counted(inputs.joined_by_name, "exam")));
  }
  return inputs;
}

void refuse_to_overwrite(const fs::path& output, const BatchOptions& options, const Inputs& inputs) {
  std::error_code ignored;
  if (!fs::exists(output, ignored)) return;
  const auto check = [&](const fs::path& input) {
    if (fs::equivalent(input, output, ignored)) {
      throw Error("{}: this is an input, and would be overwritten. Choose another output.", output.string());
    }
  };
  std::ranges::for_each(options.inputs, check);
  for (const Exam& exam : inputs.exams) std::ranges::for_each(exam.photos, check, &Photo::path);
}

ExitStatus analyse(Inputs& inputs, const BatchOptions& options, const Wanted& wanted,
                   const PhotoObserver& observe) {
  {
    Progress progress("Analysing", inputs.photo_count());
    const PipelineOptions pipeline{options.detectors, own_worker(options.detectors), options.threads, wanted};
    analyse_exams(inputs.exams, pipeline,
                  [&](std::size_t number, const Photo& photo, const PhotoResult& result) {
                    if (photo.summary.status == Status::unreadable) {
                      progress.clear();
                      say(fmt::format("{}: unreadable: {}.",
                                      photo.path.empty() ? "(no file named)" : photo.path.string(),
                                      photo.summary.reason));
                    }
                    observe(number, photo, result);
                    progress.advance();
                  });
  }
  say_each(group_repeated_pictures(inputs.exams), [](const auto& ids) {
    return fmt::format(R"(Exams "{}" and "{}" hold the same picture, so they share a group.)", ids.first,
                       ids.second);
  });
  const auto unreadable = [](const Exam& exam) { return exam.record.status == Status::unreadable; };
  return std::ranges::any_of(inputs.exams, unreadable) ? kSomeUnreadable : kDone;
}

}  // namespace saccade
