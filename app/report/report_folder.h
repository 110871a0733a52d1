#pragma once

#include "app/report/result_folder.h"
#include "workflow/screen.h"

namespace saccade {

struct ReportOptions {
  std::filesystem::path folder;
  bool findings = false;
  std::uint32_t event_gap = kUsualEventGap;
  std::size_t shortlist = 0;  ///< Moments of each video.
  bool drawn = false;         ///< The report says that the pictures are drawings.
};

/// The files that `screen` writes.
class ReportFolder : public ResultSink {
 public:
  explicit ReportFolder(ReportOptions options) : options_(std::move(options)) {}

  Journal* begin(const ScreeningRun& run, Wanted& wanted) override;
  void photograph(const Photo& photo, const Described& described) override;
  void finish(const ScreeningRun& run, const Context& context) override;

 private:
  void write_videos(const ScreeningRun& run, const Context& context);

  ReportOptions options_;
  std::optional<ResultFolder> folder_;
  std::optional<Journal> journal_;
  std::optional<OutputFile> findings_;  ///< Written as the photographs finish, since it is too large to hold.
  std::size_t photographs_ = 0;
};

}  // namespace saccade
