#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "core/model/task.h"

namespace saccade {

class Database;

struct Settings {
  Method method;
  std::string detectors;  ///< Empty until they are set, or the first fundus exam decides.
  ReferralLine line = ReferralLine::any;
  double audit_share = 0.2;  ///< Of the groups that arrive ungraded.
  double double_share = 0;   ///< Of the cases that were asked for: a second grader grades them too.

  bool operator==(const Settings&) const = default;
};

/// Gives an extractor its shipped model, which this library cannot know of. Throws Error for one that this
/// version lacks.
using TaskFinder = std::function<Task(const Extractor& extractor, ReferralLine line)>;

/// A site's cases, features, grades and models, in one SQLite file. The other headers of this folder hold
/// what can be done with one. Each of their functions is one transaction, or part of the caller's.
class Study {
 public:
  enum class IfMissing { fail, create };
  enum class Access { read, write };

  Study(const std::filesystem::path& path, TaskFinder find_task, IfMissing if_missing = IfMissing::fail);
  ~Study();
  Study(const Study&) = delete;
  Study& operator=(const Study&) = delete;

  /// Other commands wait for a write, and see all of it or none. A read may not hold a write.
  void read(const std::function<void()>& action);
  void write(const std::function<void()>& action);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] Database& database() { return *database_; }

  /// Random, and fixed when the study is made.
  [[nodiscard]] std::string identity();
  /// Changes whenever cases, grades, settings, models or the audit do.
  [[nodiscard]] std::string revision();

  /// The current ones, or those with this number.
  [[nodiscard]] Settings settings(std::optional<std::int64_t> number = {});
  void store(const Settings& settings);

  /// Nothing until the first case has come.
  [[nodiscard]] std::optional<Extractor> extractor();
  void store(const Extractor& extractor);

  /// Throws Error if there are no cases yet.
  [[nodiscard]] Task task(ReferralLine line);

 private:
  std::filesystem::path path_;
  TaskFinder find_task_;
  std::unique_ptr<Database> database_;
};

}  // namespace saccade
