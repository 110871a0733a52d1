
#include <tbb/info.h>
#include "app/cli/manual.h"
#include "app/cli/shared_options.h"

namespace saccade {
namespace {

/// The command line. Each subcommand has its own options, and leaves them here if it is the one given.
class Commands {
 public:
  explicit Commands(CLI::App& app) : app_(app) {
    add_screening();
    add_study();
    add_study_upkeep();
    add_experiments();
    add_others();
  }

  Invocation chosen{.threads = tbb::info::default_concurrency()};

 private:
  void add_screening();
  void add_study();
  void add_study_upkeep();
  void add_experiment_options(CLI::App& command, ExperimentCommand& options);
  void add_paper_options(CLI::App& command, ExperimentCommand& options);
  void add_experiments();
  void add_others();

  template <typename Options>
  std::pair<CLI::App&, Options&> command(const std::string& name, const std::string& help, Options usual,
                                         CLI::App* parent = nullptr) {
    const auto options = std::make_shared<Options>(std::move(usual));
    CLI::App* made = (parent != nullptr ? *parent : app_).add_subcommand(name, help);
    made->callback([this, options] { chosen.command = std::move(*options); });
    return {*made, *options};
  }

  template <typename Options>
  std::pair<CLI::App&, Options&> study_command(const std::string& name, const std::string& help,
                                               Options usual) {
    const auto made = command(name, help, std::move(usual));
    made.first.add_option("STUDY", made.second.study, "The study's file")->required();
    return made;
  }

  CLI::App& app_;
};

using Verb = StudyCommand::Verb;

void Commands::add_screening() {
  auto [screening, of_screen] = command("screen", "Score each case and write a report", ScreenCommand());
  add_inputs(screening, of_screen.batch, chosen.threads);
  screening
      .add_option("-o,--output", of_screen.report.folder, "Folder for scores.csv, photos.csv and report.html")
      ->required();
  add_detectors(screening, of_screen.batch.detectors);
  add_line(screening, of_screen.batch.refer_at);
  CLI::Option* by_study =
      screening.add_option("--study", of_screen.study, "Use this study's model, and its grades");
  screening.add_option("--model", of_screen.model, "Use a model that was exported")->excludes(by_study);
  screening.add_flag("--findings", of_screen.report.findings,
                     "Also list each lesion candidate in findings.csv");
  add_event_gap(screening, of_screen.report.event_gap);
  screening
      .add_option("--shortlist", of_screen.report.shortlist,
                  "Also list so many suspect, distinct moments of each video")
      ->check(number_from(1, 1000));
  add_encoder(screening, of_screen.batch.encoder, "Where the model's own ONNX network is");
  add_finding(screening, of_screen.batch.finding);

  auto [inspection, of_inspect] =
      command("inspect", "Draw what was found in one photograph", InspectOptions());
  inspection.add_option("PHOTO", of_inspect.photo, "JPEG, PNG, TIFF or DICOM")->required();
  inspection.add_option("-o,--output", of_inspect.output, "The PNG file to write")->required();
  inspection.add_option("--masks", of_inspect.masks, "Folder for vessels.png, red.png and bright.png");
  add_detectors(inspection, of_inspect.detectors);

  auto [extraction, of_features] =
      command("features", "Write one row of features for each case", FeaturesCommand());
  add_inputs(extraction, of_features, chosen.threads);
  extraction.add_option("-o,--output", of_features.output, "The CSV file to write")->required();
  add_detectors(extraction, of_features.detectors);
  add_encoder(extraction, of_features.encoder);

  auto [evaluation, of_evaluate] = command("evaluate", "Measure scores against grades", EvaluateCommand());
  evaluation.add_option("SCORES", of_evaluate.scores, "scores.csv from screen")->required();
  evaluation.add_option("GRADES", of_evaluate.grades, "A table of grades, or a manifest with them")
      ->required();
  add_line(evaluation, of_evaluate.refer_at,
           "What counts as disease (default: as in the run.json beside SCORES, else any)");
  evaluation.add_option("--by", of_evaluate.by, "A column of GRADES that names subgroups");
  add_finding(evaluation, of_evaluate.finding);
  add_columns(evaluation, of_evaluate.tables);
  evaluation.add_flag("--json", of_evaluate.json, "Print JSON");
}

void Commands::add_study() {
  auto [adding, of_add] = study_command("add", "Analyse cases once and keep them in a study", AddOptions());
  add_inputs(adding, of_add.batch, chosen.threads);
  add_encoder(adding, of_add.batch.encoder);
  add_finding(adding, of_add.batch.finding);
  adding.add_option("--grader", of_add.grader, "Who gave the grades that come along (default: this account)");

  auto [setting, of_set] = study_command("set", "Change how a study learns, or pin its model", SetOptions());
  add_method(setting, of_set.method);
  add_detectors(setting, of_set.detectors);
  add_encoder(setting, of_set.encoder);
  setting.add_option("--findings", of_set.findings, "Ask about each of these, such as bleeding,polyp,ulcer")
      ->delimiter(',')
      ->allow_extra_args(false);
  add_finding(setting, of_set.finding);
  add_line(setting, of_set.refer_at);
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
  add_threads(setting, chosen.threads);

  auto [asking, of_next] =
      study_command("next", "Print which cases to grade next, as CSV", StudyCommand{Verb::next});
  asking.add_option("-n,--count", of_next.count, "How many (default: 10, or 200 for a first audit)")
      ->check(CLI::Range(0, 1'000'000).description(""));
  add_finding(asking, of_next.finding);
  asking.add_flag("--audit", of_next.audit,
                  "Ask for a random sample of the reserve, which measures the model");

  auto [teaching, of_teach] =
      study_command("teach", "Record grades or corrections, and learn from them", StudyCommand{Verb::teach});
  teaching.add_option("GRADES", of_teach.sheet, "A table with the columns case and grade")->required();
  add_finding(teaching, of_teach.finding);
  add_columns(teaching, of_teach.tables);
  teaching.add_option("--grader", of_teach.grader,
                      "Who gave them, unless the table says (default: this account)");

  auto [serving, of_grade] = study_command("grade", "Grade, review and audit in a browser", GradeCommand());
  add_address(serving, of_grade);
  serving.add_option("--token-file", of_grade.token_file,
                     "Keep the token here, so that the link outlasts a restart");
  add_event_gap(serving, of_grade.event_gap);

  auto [running, of_serve] = study_command(
      "serve", "Run a screening programme: intake, worklist, results and oversight", ServeCommand());
  add_address(running, of_serve);
  running.add_option("--watch", of_serve.watch, "Take each photograph that arrives in this folder");
  running.add_option("--outbox", of_serve.outbox, "Write each result here, as PDF, DICOM and FHIR");
  running.add_flag("--new-lead", of_serve.new_lead,
                   "Print a link that makes a lead or resets one's password");
  add_threads(running, chosen.threads);
}

void Commands::add_study_upkeep() {
  auto [reporting, of_status] = study_command("status", "Show progress, and whether more grading will help",
                                              StudyCommand{Verb::status});
  add_finding(reporting, of_status.finding);
  reporting.add_flag("--json", of_status.json, "Print JSON");

  auto [exporting, of_export] =
      study_command("export", "Write a study's model, grades, features, decisions or validation report",
                    StudyCommand{Verb::export_files});
  exporting.add_option("--model", of_export.files.model, "File for the model that screens");
  exporting.add_option("--grades", of_export.files.grades, "CSV file for the log of grades");
  exporting.add_option("--features", of_export.files.features, "CSV file for the features");
  exporting.add_option("--scores", of_export.files.scores,
                       "CSV file for each case's decision, the physician's where there is one");
  exporting.add_option("--report", of_export.files.report, "HTML file for the validation report");
  exporting.add_option("--clips", of_export.files.clips, "New folder for each event's clip and key frame");
  exporting.add_option("--results", of_export.results,
                       "Folder for each visit's result, as PDF, DICOM and FHIR");
  add_finding(exporting, of_export.finding);

  auto [removing, of_remove] =
      study_command("remove", "Erase cases from a study, leaving no trace", StudyCommand{Verb::remove});
  removing
      .add_option("CASE", of_remove.cases,
                  "Their ids; a patient's stands for all their visits, and a video's name for all its frames")
      ->required();

  auto [copying, of_backup] =
      study_command("backup", "Copy a study, also while it is in use", StudyCommand{Verb::backup});
  copying.add_option("FILE", of_backup.copy, "The copy; photographs that the study keeps go to FILE.photos")
      ->required();
}

void Commands::add_experiment_options(CLI::App& command, ExperimentCommand& options) {
  command.add_option("-o,--output", options.output, "Folder for experiment.html and the CSV files")
      ->required();
  command.add_option("--grades", options.site.grades, "The site's grades, if its cases bring none");
  add_detectors(command, options.batch.detectors);
  add_encoder(command, options.batch.encoder);
  command.add_option("--finding", options.batch.finding,
                     "The class that counts as suspect, if the labels name several");
  add_line(command, options.batch.refer_at, "What counts as disease (default: any)");
  add_frames(command, options.batch);
  add_labels(command, options.batch);
  add_threads(command, chosen.threads);
}

void Commands::add_paper_options(CLI::App& command, ExperimentCommand& options) {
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

  auto [active, of_active] =
      command("active", "Learning curves, beside the whole pool", ExperimentCommand(), group);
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

  auto [moving, of_transfer] = command("transfer", "Training at another site, beside training at this one",
                                       ExperimentCommand{{.curves = false}}, group);
  moving.add_option("OTHER", of_transfer.other.inputs, "Labelled cases to train on")
      ->required()
      ->expected(1)
      ->allow_extra_args(false);
  moving.add_option("SITE", of_transfer.site.inputs,
                    "Labelled cases to test on; without them, OTHER is only cross-validated");
  add_paper_options(moving, of_transfer);

  auto [growing, of_incremental] =
      command("incremental", "Incremental SVMs, beside training again from scratch",
              ExperimentCommand{{}, {}, true}, group);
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

void Commands::add_others() {
  auto [showing, of_demo] = command(
      "demo", "Learn a drawn clinic from a few grades, and a drawn video from a correction", DemoCommand());
  showing.add_option("-o,--output", of_demo.output, "Folder to draw in")->default_str("demo");
  showing.add_option("--exams", of_demo.exams, "How many patients")
      ->check(CLI::Range(1, 10'000))
      ->capture_default_str();
  showing.add_option("--seed", of_demo.seed, "Another seed draws other eyes")->capture_default_str();
  add_threads(showing, chosen.threads);

  // These two are hidden, being for other programs.
  auto [relaying, of_relay] = command("relay", "", RelayCommand());
  relaying.group("")->add_option("SERVICE", of_relay.service);
  app_.add_subcommand("manual")->group("")->callback([this] { chosen.command = Printout{man_page(app_)}; });
}

}  // namespace

Invocation parse_command_line(std::vector<std::string> words) {
  CLI::App app("Saccade screens for diabetic retinopathy, and learns a clinic's own data from few grades.",
               "saccade");
  app.footer("Research software, not a certified medical device.");
  app.set_version_flag("--version", "saccade " SACCADE_VERSION);
  app.require_subcommand(0, 1);
  Commands commands(app);
  std::ostringstream text;
  if (!words.empty() &&
      words.front() == "--complete") {  // the words are unfinished, so they must not be parsed
    for (const std::string& word : completions(app, std::span(words).subspan(1))) text << word << '\n';
    return {Printout{text.str()}};
  }
  try {
    std::ranges::reverse(words);  // as CLI11 takes them
    app.parse(words);
  } catch (const CLI::ParseError& fault) {
    const ExitStatus status = app.exit(fault, text, text) == 0 ? kDone : kNothingDone;
    return {Printout{text.str(), status}};
  }
  return app.get_subcommands().empty() ? Invocation{Printout{app.help(), kNothingDone}} : commands.chosen;
}

}  // namespace saccade
