#include <csignal>

#include "app/cli/manual.h"
#include "app/cli/shared_options.h"
#include "app/cli/terminal.h"
#include "imaging/analyse/video_messages.h"
#include "imaging/analyse/worker.h"

namespace saccade {
namespace {

/// The command line. Each subcommand has its own options, and leaves its exit status here.
class Commands {
 public:
  explicit Commands(CLI::App& app) : app_(app) {}

  void add_screening();
  void add_study();
  void add_study_upkeep();
  void add_experiments();
  void add_demo();
  void add_hidden();

  ExitStatus exit_status = kDone;

 private:
  template <typename Options>
  std::pair<CLI::App&, Options&> command(const std::string& name, const std::string& help,
                                         ExitStatus (*run)(const Options&), CLI::App* parent = nullptr) {
    const auto options = std::make_shared<Options>();
    CLI::App* made = (parent != nullptr ? *parent : app_).add_subcommand(name, help);
    made->callback([this, run, options] { exit_status = run(*options); });
    return {*made, *options};
  }

  template <typename Options>
  std::pair<CLI::App&, Options&> study_command(const std::string& name, const std::string& help,
                                               ExitStatus (*run)(const Options&)) {
    const auto made = command(name, help, run);
    made.first.add_option("STUDY", made.second.study, "The study's file")->required();
    return made;
  }

  CLI::App& app_;
};

ExitStatus serve(const DetectorSet& detectors) {
  serve_photos(detectors);
  return kDone;
}

/// Given one site, that is the one to test on.
ExitStatus transfer(const ExperimentOptions& given) {
  ExperimentOptions options = given;
  options.curves = false;
  if (options.site.inputs.empty()) std::swap(options.site.inputs, options.other.inputs);
  return experiment(options);
}

void Commands::add_screening() {
  auto [screening, of_screen] = command("screen", "Score each case and write a report", screen);
  add_batch(screening, of_screen.batch, "Folder for scores.csv, photos.csv and report.html");
  add_line(screening, of_screen.batch.line, "The least retinopathy that is referred (default: any)");
  CLI::Option* by_study =
      screening.add_option("--study", of_screen.study, "Use this study's model, and its grades");
  screening.add_option("--model", of_screen.model, "Use a model that was exported")->excludes(by_study);
  screening.add_flag("--findings", of_screen.findings, "Also list each lesion candidate in findings.csv");

  screening
      .add_option("--event-gap", of_screen.event_gap,
                  "Suspect frames join into one event across this many others")
      ->check(number_from(0, 1e6))
      ->capture_default_str();

  auto [inspection, of_inspect] = command("inspect", "Draw what was found in one photograph", inspect);
  inspection.add_option("PHOTO", of_inspect.photo, "JPEG, PNG, TIFF or DICOM")->required();
  inspection.add_option("-o,--output", of_inspect.output, "The PNG file to write")->required();
  inspection.add_option("--masks", of_inspect.masks, "Folder for vessels.png, red.png and bright.png");
  add_detectors(inspection, of_inspect.detectors);

  auto [extraction, of_features] = command("features", "Write one row of features for each case", features);
  add_batch(extraction, of_features, "The CSV file to write");

  auto [evaluation, of_evaluate] = command("evaluate", "Measure scores against grades", evaluate);
  evaluation.add_option("SCORES", of_evaluate.scores, "scores.csv from screen")->required();
  evaluation.add_option("GRADES", of_evaluate.grades, "A table of grades, or a manifest with them")
      ->required();
  add_line(evaluation, of_evaluate.line,
           "What counts as disease (default: as in the run.json beside SCORES, else any)");
  evaluation.add_option("--by", of_evaluate.by, "A column of GRADES that names subgroups");
  evaluation.add_flag("--json", of_evaluate.json, "Print JSON");
}

void Commands::add_study() {
  auto [adding, of_add] = study_command("add", "Analyse cases once and keep them in a study", add);
  add_inputs(adding, of_add.batch);
  adding.add_option("--grader", of_add.grader, "Who gave the grades that come along (default: this account)");

  auto [setting, of_set] = study_command("set", "Change how a study learns, or pin its model", set);
  add_method(setting, of_set.method);
  add_detectors(setting, of_set.batch.detectors);
  add_line(setting, of_set.batch.line, "The least retinopathy that is referred (default: any)");
  setting
      .add_option("--audit-share", of_set.audit_share,
                  "The share of ungraded groups to reserve (default: 0.2)")
      ->check(number_from(0, 0.9));
  setting
      .add_option("--double-grade", of_set.double_share,
                  "The share of asked cases that a second grader grades too (default: 0)")
      ->check(number_from(0, 1));
  setting.add_option("--threshold", of_set.threshold, "Pin the model, and refer from this score")
      ->check(number_from(0, 1));
  setting.add_option("--pin", of_set.pin, "Screen with this model from now on: a number, latest or none")
      ->expected(0, 1)
      ->default_str("latest");
  add_threads(setting, of_set.batch.threads);

  auto [asking, of_next] = study_command("next", "Print which cases to grade next, as CSV", next);
  asking.add_option("-n,--count", of_next.count, "How many (default: 10, or 200 for a first audit)")
      ->check(CLI::Range(1, 1'000'000).description(""));
  asking.add_flag("--audit", of_next.audit,
                  "Ask for a random sample of the reserve, which measures the model");

  auto [teaching, of_teach] =
      study_command("teach", "Record grades or corrections, and learn from them", teach);
  teaching.add_option("GRADES", of_teach.grades, "A table with the columns case and grade")->required();
  teaching.add_option("--grader", of_teach.grader,
                      "Who gave them, unless the table says (default: this account)");

  auto [serving, of_grade] = study_command("grade", "Grade, review and audit in a browser", grade);
  serving.add_option("--port", of_grade.port, "Default: one that stays the same for this study; 0 is any")
      ->check(CLI::Range(0, 65'535).description(""));
  serving.add_option("--listen", of_grade.address, "The IP address to listen on")->capture_default_str();
  serving.add_option("--url", of_grade.url, "Where graders reach it, if through a proxy");
  serving.add_option("--token-file", of_grade.token_file,
                     "Keep the token here, so that the link outlasts a restart");
}

void Commands::add_study_upkeep() {
  auto [reporting, of_status] =
      study_command("status", "Show progress, and whether more grading will help", status);
  reporting.add_flag("--json", of_status.json, "Print JSON");

  auto [exporting, of_export] = study_command(
      "export", "Write a study's model, grades, features, decisions or validation report", export_study);
  exporting.add_option("--model", of_export.model, "File for the model that screens");
  exporting.add_option("--grades", of_export.grades, "CSV file for the log of grades");
  exporting.add_option("--features", of_export.features, "CSV file for the features");
  exporting.add_option("--scores", of_export.scores,
                       "CSV file for each case's decision, the physician's where there is one");
  exporting.add_option("--report", of_export.report, "HTML file for the validation report");

  auto [removing, of_remove] =
      study_command<RemoveOptions>("remove", "Erase cases from a study, leaving no trace", remove);
  removing.add_option("CASE", of_remove.cases, "Their ids; a video's name stands for all its frames")
      ->required();
}

void add_experiment_options(CLI::App& command, ExperimentOptions& options) {
  command.add_option("-o,--output", options.batch.output, "Folder for experiment.html and the CSV files")
      ->required();
  command.add_option("--grades", options.site.grades, "The site's grades, if its cases bring none");
  add_detectors(command, options.batch.detectors);
  add_line(command, options.batch.line, "What counts as disease (default: any)");
  add_frames(command, options.batch);
  add_threads(command, options.batch.threads);
}

void add_paper_options(CLI::App& command, ExperimentOptions& options) {
  add_experiment_options(command, options);
  command.add_option("--test", options.test.inputs, "Test on these, instead of on half of the site's groups")
      ->allow_extra_args(false);
  command.add_option("--test-grades", options.test.grades, "Their grades, if they bring none");
  command.add_option("--other-grades", options.other.grades,
                     "The other site's grades, if its cases bring none");
  command.add_option("--prevalence", options.prevalence, "Thin the pool to this share of suspect cases")
      ->check(number_from(0.0001, 0.9999));
  command
      .add_option("--methods", options.methods,
                  "The paper's three with kNN, and Saccade's own (default: all)")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->transform(CLI::IsMember(options.methods, CLI::ignore_case));
  command.add_option("--runs", options.runs, "Runs of each method (default: 10, and 100 for random)")
      ->check(CLI::Range(1, 10'000).description(""));
  add_method(command, options.method);
}

void Commands::add_experiments() {
  CLI::App* group = app_.add_subcommand("experiment", "Repeat the papers' experiments on labelled cases");
  group->require_subcommand(1);

  auto [active, of_active] = command("active", "Learning curves, beside the whole pool", experiment, group);
  active.add_option("SITE", of_active.site.inputs, "Labelled cases")->required();
  active
      .add_option("--other", of_active.other.inputs,
                  "Another site's labelled cases, to run all six experiments")
      ->allow_extra_args(false);
  active.add_option("--sizes", of_active.sizes, "The curves' numbers of grades (default: the paper's 24)")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::Range(1, 50'000).description(""));
  add_paper_options(active, of_active);

  auto [moving, of_transfer] =
      command("transfer", "Training at another site, beside training at this one", transfer, group);
  moving.add_option("OTHER", of_transfer.other.inputs, "Labelled cases to train on")
      ->required()
      ->expected(1)
      ->allow_extra_args(false);
  moving.add_option("SITE", of_transfer.site.inputs,
                    "Labelled cases to test on; without them, OTHER is only cross-validated");
  add_paper_options(moving, of_transfer);

  auto [growing, of_incremental] =
      command("incremental", "Incremental SVMs, beside training again from scratch", incremental, group);
  growing.add_option("SITE", of_incremental.site.inputs, "Labelled frames, or other labelled cases")
      ->required();
  growing
      .add_option("--parts", of_incremental.parts,
                  "Videos to start, to add one at a time, and to test (default: 2,3,2)")
      ->delimiter(',')
      ->check(number_from(1, 100));
  growing.add_option("--runs", of_incremental.runs, "Repetitions (default: 5)")
      ->check(number_from(1, 10'000));
  add_experiment_options(growing, of_incremental);
  add_fitting(growing, of_incremental.method);
}

void Commands::add_demo() {
  auto [showing, of_demo] =
      command("demo", "Learn a drawn clinic from a few grades, and a drawn video from a correction", demo);
  showing.add_option("-o,--output", of_demo.output, "Folder to draw in")->default_str("demo");
  showing.add_option("--exams", of_demo.exams, "How many patients")
      ->check(CLI::Range(1, 10'000))
      ->capture_default_str();
  showing.add_option("--seed", of_demo.seed, "Another seed draws other eyes")->capture_default_str();
  add_threads(showing, of_demo.threads);
}

/// For other processes and for shells.
void Commands::add_hidden() {
  auto [worker, served] = command("worker", "", serve);
  add_detectors(*worker.group(""), served);
  auto [relaying, version] = command("relay", "", relay);
  relaying.group("")->add_option("VERSION", version);
  app_.add_subcommand("video-worker")->group("")->callback(serve_videos);
  app_.add_subcommand("manual")->group("")->callback([this] { fmt::print("{}", man_page(app_)); });
}

/// The words are unfinished, so they must not be parsed.
int complete(const CLI::App& app, const std::vector<std::string>& words) {
  for (const std::string& word : completions(app, words)) fmt::print("{}\n", word);
  return kDone;
}

int run(int argc, char** argv) {
  CLI::App app("Saccade screens for diabetic retinopathy, and learns a clinic's own data from few grades.",
               "saccade");
  app.footer("Research software, not a certified medical device.");
  app.set_version_flag("--version", "saccade " SACCADE_VERSION);
  app.require_subcommand(0, 1);
  Commands commands(app);
  commands.add_screening();
  commands.add_study();
  commands.add_study_upkeep();
  commands.add_experiments();
  commands.add_demo();
  commands.add_hidden();
  if (argc > 1 && std::string_view(argv[1]) == "--complete") return complete(app, {argv + 2, argv + argc});
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& fault) {
    return app.exit(fault) == 0 ? kDone : kNothingDone;
  }
  if (std::fflush(stdout) != 0) throw Error("cannot write to standard output.");
  if (!app.get_subcommands().empty()) return commands.exit_status;
  std::fputs(app.help().c_str(), stderr);
  return kNothingDone;
}

}  // namespace
}  // namespace saccade

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // a file past its quota is then an error like a full disk
  try {
    return saccade::run(argc, argv);
  } catch (const saccade::Errors& errors) {
    for (const std::string& fault : errors.faults) saccade::say(fault);
    saccade::say(std::string("saccade: ") + errors.what());
  } catch (const std::exception& fault) {
    saccade::say(std::string("saccade: ") + fault.what());
  }
  return saccade::kNothingDone;
}
