#pragma once

#include <array>
#include <filesystem>
#include <string_view>

namespace saccade {

/// The folder that `screen` writes. An earlier run's results stay whole until this run has all of its own.
class ResultFolder {
 public:
  /// run.json is last: it is what marks the others as one finished run.
  static constexpr std::array<std::string_view, 6> kNames{"report-pictures", "findings.csv", "photos.csv",
                                                          "scores.csv",      "report.html",  "run.json"};

  /// Throws Error if the folder holds files of these names that are not Saccade's, or is in use by another
  /// run.
  explicit ResultFolder(std::filesystem::path folder);
  ~ResultFolder();
  ResultFolder(const ResultFolder&) = delete;
  ResultFolder& operator=(const ResultFolder&) = delete;

  /// Where to write a result for now.
  [[nodiscard]] std::filesystem::path draft(std::string_view name) const { return drafts_ / name; }

  /// Moves the drafts into place, and removes earlier results that this run did not make.
  void publish() const;

 private:
  std::filesystem::path folder_;
  std::filesystem::path drafts_;
  int lock_ = -1;
};

}  // namespace saccade
