#include "tests/support/study_commands.h"

#include <fmt/format.h>

namespace saccade {

Finished StudyCommands::attempt(const std::string& command, std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), {command, study});
  return run_saccade(std::move(arguments));
}

Finished StudyCommands::run(const std::string& command, const std::vector<std::string>& arguments) {
  Finished finished = attempt(command, arguments);
  EXPECT_EQ(finished.status, 0) << command << ": " << finished.err;
  return finished;
}

fs::path StudyCommands::write_table(const fs::path& name, std::size_t first, std::size_t last,
                                    bool labelled) {
  std::string text = "case,a,b,c,d,label\n";
  for (std::size_t i = first; i < last; ++i)
    text += fmt::format("p{},{},{}\n", i, fmt::join(cases.features[i], ","),
                        !labelled          ? ""
                        : cases.suspect[i] ? "1"
                                           : "0");
  return scratch.write(name, text);
}

fs::path StudyCommands::write_grades(const std::vector<std::string>& ids, const fs::path& name) {
  std::string text = "case,grade\n";
  for (const std::string& id : ids)
    text += id + (cases.suspect[std::stoul(id.substr(1))] ? ",suspect\n" : ",normal\n");
  return scratch.write(name, text);
}

std::vector<std::string> StudyCommands::next(int count) {
  std::vector<std::string> ids;
  for (const Record& row :
       read_records(scratch.write("next.csv", run("next", {"-n", std::to_string(count)}).out)))
    ids.push_back(row.at("case"));
  return ids;
}

std::vector<Record> StudyCommands::log() {
  run("export", {"--grades", scratch / "log.csv"});
  return read_records(scratch / "log.csv");
}

std::vector<Record> StudyCommands::screen(const fs::path& input, std::vector<std::string> options) {
  if (options.empty()) options = {"--study", study};
  options.insert(options.begin(), {"screen", input, "-o", scratch / "out"});
  const Finished finished = run_saccade(options);
  EXPECT_EQ(finished.status, 0) << finished.err;
  return read_records(scratch / "out/scores.csv");
}

}  // namespace saccade
