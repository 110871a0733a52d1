#pragma once

#include <nlohmann/json.hpp>

#include "tests/support/program.h"
#include "tests/support/scratch.h"
#include "tests/support/site.h"

namespace saccade {

/// Runs the program on one study, with a table of drawn cases named p0, p1, ...
class StudyCommands : public testing::Test {
 protected:
  /// saccade COMMAND STUDY ARGUMENTS...
  [[nodiscard]] Finished attempt(const std::string& command, std::vector<std::string> arguments = {}) const;
  /// The same, and it must succeed.
  Finished run(const std::string& command, const std::vector<std::string>& arguments = {});

  fs::path write_table(const fs::path& name, std::size_t first, std::size_t last, bool labelled = false);
  /// With the true grades.
  fs::path write_grades(const std::vector<std::string>& ids, const fs::path& name = "grades.csv");
  std::vector<std::string> next(int count);
  void grade(int count) { run("teach", {write_grades(next(count))}); }

  nlohmann::json status() { return nlohmann::json::parse(run("status", {"--json"}).out); }
  std::vector<Record> log();
  /// scores.csv, from the study unless other options are given.
  std::vector<Record> screen(const fs::path& input, std::vector<std::string> options = {});

  Scratch scratch;
  fs::path study = scratch / "site.study";
  Labelled cases = drawn_cases(3000, 0.2F, 3);
};

}  // namespace saccade
