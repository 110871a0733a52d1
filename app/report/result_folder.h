#pragma once

#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace saccade {

/// The folder that a command writes. An earlier run's results stay whole until this run has all of its own.
class ResultFolder {
 public:
  /// The last of `names` is the run's JSON record, which marks the others as one finished run. Throws Error
  /// if the folder holds files of these names that are not Saccade's, or is in use by another run.
  ResultFolder(std::filesystem::path folder, std::span<const std::string_view> names);
  ~ResultFolder();
  ResultFolder(const ResultFolder&) = delete;
  ResultFolder& operator=(const ResultFolder&) = delete;

  /// Where to write a result for now.
  [[nodiscard]] std::filesystem::path draft(std::string_view name) const { return drafts_ / name; }

  /// Moves the drafts into place, and removes earlier results that this run did not make.
  void publish() const;

 private:
  std::filesystem::path folder_;
  std::vector<std::string_view> names_;
  std::filesystem::path drafts_;
  int lock_ = -1;
};

}  // namespace saccade
