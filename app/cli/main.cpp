#include <tbb/info.h>

#include <CLI/CLI.hpp>

#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "imaging/analyse/worker.h"

namespace saccade {
namespace {

/// An option whose values are the names of `choices`, in any letter case.
template <typename Choice, typename Target>
void add_choice(CLI::App& command, const std::string& flag, Target& target,
                const std::vector<Choice>& choices, const std::string& help) {
  std::vector<std::string> names;
  names.reserve(choices.size());
  for (const Choice choice : choices) names.emplace_back(name_of(choice));
  const auto set = [&target, choices](const std::string& name) {
    target = *std::ranges::find(choices, name, [](Choice choice) { return name_of(choice); });
  };
  command.add_option_function<std::string>(flag, set, help)
      ->transform(CLI::IsMember(names, CLI::ignore_case));
}

void add_detectors(CLI::App& command, DetectorSet& detectors) {
  add_choice<DetectorSet>(command, "--detectors", detectors, {DetectorSet::standard, DetectorSet::classic},
                          "classic is the method of Sanchez et al. (2010)");
}

template <typename Target>
void add_line(CLI::App& command, Target& line, const std::string& help) {
  add_choice<ReferralLine>(command, "--refer-at", line, {ReferralLine::any, ReferralLine::moderate}, help);
}

void add_threads(CLI::App& command, int& threads) {
  threads = tbb::info::default_concurrency();
  command.add_option("-j,--threads", threads, "Photographs analysed at once; results do not depend on it")
      ->check(CLI::Range(1, 1024).description(""))
      ->capture_default_str();
}

void add_batch(CLI::App& command, BatchOptions& options, const std::string& output_help) {
  command.add_option("INPUT", options.inputs, "Photographs, folders, manifests or feature tables")
      ->required();
  command.add_option("-o,--output", options.output, output_help)->required();
  add_detectors(command, options.detectors);
  add_threads(command, options.threads);
}

/// Adds a subcommand that calls `run` with its options and keeps the exit status.
template <typename Options>
CLI::App& add_command(CLI::App& app, const std::string& name, const std::string& help,
                      ExitStatus (*run)(const Options&), const Options& options, ExitStatus& status) {
  return *app.add_subcommand(name, help)->callback([run, &options, &status] { status = run(options); });
}

ExitStatus serve(const DetectorSet& detectors) {
  serve_photos(detectors);
  return kDone;
}

int run(int argc, char** argv) {
  CLI::App app("Saccade screens fundus photographs for diabetic retinopathy.", "saccade");
  app.footer("Research software, not a certified medical device.");
  app.set_version_flag("--version", "saccade " SACCADE_VERSION);
  app.require_subcommand(0, 1);
  ExitStatus status = kDone;

  ScreenOptions screening;
  auto& screen_command =
      add_command(app, "screen", "Score each exam and write a report", screen, screening, status);
  add_batch(screen_command, screening.batch, "Folder for scores.csv, photos.csv and report.html");
  add_line(screen_command, screening.batch.line, "The least retinopathy that is referred (default: any)");
  screen_command.add_flag("--findings", screening.findings,
                          "Also list each lesion candidate in findings.csv");

  InspectOptions inspection;
  auto& inspect_command =
      add_command(app, "inspect", "Draw what was found in one photograph", inspect, inspection, status);
  inspect_command.add_option("PHOTO", inspection.photo, "JPEG, PNG, TIFF or DICOM")->required();
  inspect_command.add_option("-o,--output", inspection.output, "The PNG file to write")->required();
  inspect_command.add_option("--masks", inspection.masks, "Folder for vessels.png, red.png and bright.png");
  add_detectors(inspect_command, inspection.detectors);

  BatchOptions extraction;
  add_batch(
      add_command(app, "features", "Write one row of features for each exam", features, extraction, status),
      extraction, "The CSV file to write");

  EvaluateOptions evaluation;
  auto& evaluate_command =
      add_command(app, "evaluate", "Measure scores against grades", evaluate, evaluation, status);
  evaluate_command.add_option("SCORES", evaluation.scores, "scores.csv from screen")->required();
  evaluate_command.add_option("GRADES", evaluation.grades, "A table of grades, or a manifest with them")
      ->required();
  add_line(evaluate_command, evaluation.line,
           "What counts as disease (default: as in the run.json beside SCORES, else any)");
  evaluate_command.add_option("--by", evaluation.by, "A column of GRADES that names subgroups");
  evaluate_command.add_flag("--json", evaluation.json, "Print JSON");

  DemoOptions demonstration;
  auto& demo_command =
      add_command(app, "demo", "Draw a small clinic and screen it", demo, demonstration, status);
  demo_command.add_option("-o,--output", demonstration.output, "Folder to draw in")->default_str("demo");
  demo_command.add_option("--exams", demonstration.exams, "How many patients")
      ->check(CLI::Range(1, 10'000))
      ->capture_default_str();
  demo_command.add_option("--seed", demonstration.seed, "Another seed draws other eyes")
      ->capture_default_str();
  add_threads(demo_command, demonstration.threads);

  DetectorSet served = DetectorSet::standard;
  add_detectors(*add_command(app, "worker", "", serve, served, status).group(""), served);  // hidden

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& fault) {
    return app.exit(fault) == 0 ? kDone : kNothingDone;
  }
  if (!app.get_subcommands().empty()) return status;
  std::fputs(app.help().c_str(), stderr);
  return kNothingDone;
}

}  // namespace
}  // namespace saccade

int main(int argc, char** argv) {
  try {
    return saccade::run(argc, argv);
  } catch (const std::exception& fault) {
    saccade::say(std::string("saccade: ") + fault.what());
    return saccade::kNothingDone;
  }
}
