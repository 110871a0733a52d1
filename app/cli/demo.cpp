#include "app/cli/commands.h"
#include "base/text.h"
#include "sources/truth.h"
#include "study/grading/grades.h"
#include "study/training/queries.h"
#include "workflow/advice.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

constexpr const char* kDemoGrader = "the demo's drawn truth";

class Demo {
 public:
  Demo(const DemoCommand& command, const Context& context) : folder_(command.output), context_(context) {
    clear_earlier_study(folder_ / "drawn.study");
    clear_earlier_study(folder_ / "drawn-video.study");
    say(
        fmt::format("Drawing a clinic of {} in {}. These eyes are drawn, not photographed, so the figures "
                    "say nothing of real ones.",
                    counted(command.exams, "patient"), folder_.string()));
    say("Its camera has flecks on the lens that look like exudates.");
    const WorkerProcess painter({context.worker, "draw", folder_, std::to_string(command.exams),
                                 std::to_string(command.seed), std::to_string(context.threads)});
    std::string word;
    for (std::size_t done = 1; (word = painter.channel().receive().value_or("the drawing crashed.")).empty();
         ++done)
      context.observer.progress("Drawing", done, 2 * command.exams);
    if (word != "done") throw Error("{}", word);
  }

  void learn_the_clinic() {
    const fs::path study = folder_ / "drawn.study";
    const auto screen_later = [&](const char* results, const fs::path& by) {
      screen_into(results, "drawn-later.csv", by);
      run(EvaluateCommand{{folder_ / results / "scores.csv", folder_ / "drawn-later.csv"}}, context_);
    };
    announce("1. The shipped model screens a third of the patients.",
             "screen drawn-later.csv -o results-shipped");
    screen_later("results-shipped", {});
    announce("2. The other patients go into a study, ungraded.", "add drawn.study drawn-pool.csv");
    add({study, {{folder_ / "drawn-pool.csv"}}}, context_);
    announce("3. A grader answers the study's questions, twenty at a time.",
             "next drawn.study -n 20; saccade teach drawn.study drawn-grades.csv");
    grade_until_told_to_stop(*open_study(study, context_));
    announce("4. The clinic's own model screens that first third, which it has never seen.",
             "screen drawn-later.csv -o results --study drawn.study");
    screen_later("results", study);
  }

  void learn_the_video() {
    const fs::path study = folder_ / "drawn-video.study";
    announce("5. A drawn capsule video, with its three bleedings marked, trains an SVM.",
             "add drawn-video.study drawn-first.csv drawn-second.mp4 --encoder texture");
    add({study,
         {.paths = {folder_ / "drawn-first.csv", folder_ / "drawn-second.mp4"}, .encoder = "texture"},
         kDemoGrader},
        context_);
    announce("6. It screens a second video, which has one bleeding and two patches of harmless red residue.",
             "screen drawn-second.mp4 -o video-before --study drawn-video.study");
    screen_into("video-before", "drawn-second.mp4", study);
    announce("7. The physician calls the first patch normal. The SVM resumes from where it was.",
             "teach drawn-video.study drawn-correction.csv");
    run(StudyCommand{.verb = StudyCommand::Verb::teach,
                     .study = study,
                     .sheet = folder_ / "drawn-correction.csv",
                     .grader = kDemoGrader},
        context_);
    announce("8. The same video again. Nobody has graded the second patch or the bleeding.",
             "screen drawn-second.mp4 -o video-after --study drawn-video.study");
    screen_into("video-after", "drawn-second.mp4", study);
  }

 private:
  void say(std::string_view words) { context_.observer.step(words); }

  void announce(std::string_view what, const std::string& command) {
    for (const std::string& line : {std::string(), std::string(what), "$ saccade " + command}) say(line);
  }

  void screen_into(const char* results, const char* input, const fs::path& study) {
    run(ScreenCommand{{{{folder_ / input}}, study}, {.folder = folder_ / results, .drawn = true}}, context_);
  }

  /// An earlier demo's study goes, unless somebody has added to it or graded in it.
  void clear_earlier_study(const fs::path& path) {
    if (!fs::exists(path)) return;
    const std::unique_ptr<Store> store = open_study(path, context_);
    bool is_demo = std::ranges::all_of(store->grades.log(),
                                       [](const GradeRecord& entry) { return entry.grader == kDemoGrader; });
    store->cases.for_each_id([&](std::string_view id) { is_demo = is_demo && id.starts_with("drawn-"); });
    if (!is_demo)
      throw Error("{}: this study holds work of yours. Move it, or give another folder.", path.string());
    fs::remove(path);
  }

  /// Plays the grader, who answers with the lesions that were drawn.
  void grade_until_told_to_stop(Store& store) {
    const auto truth = read_grades(folder_ / "drawn-exams.csv", store.question());
    const fs::path sheet = folder_ / "drawn-grades.csv";
    for (StudyStatus status = status_of(store); status.open > 0 && !advice_on(status).stop;) {
      Cells grades{{"case", "grade"}};
      for (const Case& one : next_cases(store, 20)) grades.push_back({one.id, truth.at(one.id).grade.text()});
      write_file(sheet, csv_text(grades));
      record_sheet(store, GradeSheet::read(sheet, store.question()), kDemoGrader);
      status = status_of(store);
      say(fmt::format("{:>4} grades. {}", status.graded, advice_on(status).words));
    }
  }

  fs::path folder_;
  const Context& context_;
};

}  // namespace

ExitStatus run(const DemoCommand& command, const Context& context) {
  Demo demo(command, context);
  demo.learn_the_clinic();
  demo.learn_the_video();
  return kDone;
}

}  // namespace saccade
