#pragma once

#include <variant>

#include "app/report/report_folder.h"
#include "research/experiment/labelled_input.h"
#include "workflow/evaluate.h"
#include "workflow/inspect.h"
#include "workflow/study.h"

namespace saccade {

// What a command line asks for. Running it calls a workflow and shows the result, or throws Error when
// nothing was done.

enum ExitStatus { kDone = 0, kSomeUnreadable = 1, kNothingDone = 2 };

struct ScreenCommand : ScreenOptions {
  ReportOptions report;
};

struct FeaturesCommand : Batch {
  std::filesystem::path output;
};

struct EvaluateCommand : EvaluateOptions {
  bool json = false;
};

/// Any that only opens a study and asks one thing of it.
struct StudyCommand {
  enum class Verb { next, teach, status, export_files, remove, backup };

  Verb verb = Verb::status;
  std::filesystem::path study;
  std::optional<std::size_t> count;
  bool audit = false;
  std::filesystem::path sheet;
  std::string grader;
  bool json = false;
  ExportOptions files;
  std::vector<std::string> cases;
  std::string finding;
  std::filesystem::path results;
  std::filesystem::path copy;
  TableOptions tables;
};

struct GradeCommand {
  std::filesystem::path study;
  std::string address = "127.0.0.1";
  std::optional<int> port;
  std::string url;
  std::filesystem::path token_file;
  std::uint32_t event_gap = kUsualEventGap;
};

struct ServeCommand : GradeCommand {
  std::filesystem::path watch;
  std::filesystem::path outbox;
  bool new_lead = false;
};

struct ExperimentCommand : ExperimentOptions {
  std::filesystem::path output;
  bool incremental = false;
};

struct DemoCommand {
  std::filesystem::path output = "demo";
  int exams = 240;
  std::uint64_t seed = 1;
};

/// One task of a cluster.
struct RelayCommand {
  std::string service;
};

/// Help, the manual or completions; or what is wrong with the words.
struct Printout {
  std::string text;
  ExitStatus status = kDone;
};

struct Invocation {
  std::variant<Printout, ScreenCommand, FeaturesCommand, InspectOptions, EvaluateCommand, AddOptions,
               SetOptions, StudyCommand, GradeCommand, ServeCommand, ExperimentCommand, DemoCommand,
               RelayCommand>
      command;
  int threads = 1;
};

/// The words follow the program's name.
[[nodiscard]] Invocation parse_command_line(std::vector<std::string> words);

ExitStatus run(const Printout& command, const Context& context);
ExitStatus run(const ScreenCommand& command, const Context& context);
ExitStatus run(const FeaturesCommand& command, const Context& context);
ExitStatus run(const InspectOptions& command, const Context& context);
ExitStatus run(const EvaluateCommand& command, const Context& context);
ExitStatus run(const AddOptions& command, const Context& context);
ExitStatus run(const SetOptions& command, const Context& context);
ExitStatus run(const StudyCommand& command, const Context& context);
ExitStatus run(const GradeCommand& command, const Context& context);
ExitStatus run(const ServeCommand& command, const Context& context);
ExitStatus run(const ExperimentCommand& command, const Context& context);
ExitStatus run(const DemoCommand& command, const Context& context);
ExitStatus run(const RelayCommand& command, const Context& context);

}  // namespace saccade
