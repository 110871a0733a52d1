#include <tbb/info.h>

#include "saccade/saccade.h"
#include "workflow/advice.h"
#include "workflow/screen.h"
#include "workflow/study.h"

namespace saccade {
namespace {

/// What a workflow needs of the caller's options.
struct Caller : Observer {
  explicit Caller(const Options& given) : options(given) {}

  void notice(const Notice& notice) override {
    if (options.on_notice) options.on_notice(notice.kind, notice.text);
  }

  std::vector<Result> screen(const ScreenOptions& what) {
    ResultSink nowhere;
    std::vector<Result> results;
    for (const Verdict& verdict : saccade::screen(what, context, nowhere).verdicts) {
      results.push_back(
          {verdict.id, verdict.score, verdict.suspect, verdict.reason, std::string(name_of(verdict.action))});
      if (!verdict.severity) continue;
      results.back().grade = verdict.severity->level;
      results.back().urgency = verdict.severity->urgency;
    }
    return results;
  }

  [[nodiscard]] std::unique_ptr<Store> open(const std::filesystem::path& study) const {
    std::unique_ptr<Store> store = open_study(study, context);
    store->choose_finding(options.finding);
    return store;
  }

  const Options& options;
  Context context{*this, options.worker,
                  options.threads > 0 ? options.threads : tbb::info::default_concurrency()};
};

}  // namespace

std::vector<Result> screen(const Paths& inputs, const Options& options) {
  return Caller(options).screen(
      {{inputs, options.frames, options.detectors, options.refer_at, options.encoder}, {}, options.model});
}

Study::Study(std::filesystem::path file, Options options)
    : file_(std::move(file)), options_(std::move(options)) {
  if (!exists(file_))
    set({.study = file_,
         .detectors = options_.detectors,
         .refer_at = options_.refer_at,
         .encoder = options_.encoder},
        Caller(options_).context);
}

void Study::add(const Paths& inputs) const {
  saccade::add(
      {file_, {.paths = inputs, .frames = options_.frames, .finding = options_.finding}, options_.grader},
      Caller(options_).context);
}

std::vector<Query> Study::ask(std::size_t count) const {
  Caller caller(options_);
  const std::unique_ptr<Store> store = caller.open(file_);
  store->require_one_finding("a query");
  const Cells sheet = next(*store, count, false, caller);
  const int first_file = store->findings().empty() ? 2 : 3;
  std::vector<Query> queries;
  for (const std::vector<std::string>& row : std::span(sheet).subspan(1))
    queries.push_back(
        {row[0], {row.begin() + first_file, std::find(row.begin() + first_file, row.end(), "")}});
  return queries;
}

void Study::teach(const std::map<std::string, std::string>& grades) const {
  Caller caller(options_);
  const std::unique_ptr<Store> store = caller.open(file_);
  store->require_one_finding("a grade");
  const Question question = store->question();
  GradeSheet sheet{"the grades"};
  for (const auto& [id, word] : grades) {
    const std::optional<Grade> grade = parse_grade(word, question);
    if (!grade) throw Error(R"(case "{}": "{}" is not a grade. Nothing was recorded.)", id, word);
    const GradeRecord record{id, *grade};
    sheet.rows.push_back({sheet.rows.size() + 1, record});
  }
  try {
    saccade::teach(
        *store, [&](const Question&) { return sheet; }, options_.grader, caller);
  } catch (const Errors& errors) {
    throw Error("{} {}", errors.faults.front(), errors.what());
  }
}

bool Study::may_stop() const {
  const StudyStatus status = status_of(*Caller(options_).open(file_));
  return status.open == 0 || advice_on(status).stop;
}

std::vector<Result> Study::screen(const Paths& inputs) const {
  return Caller(options_).screen(
      {{.paths = inputs, .frames = options_.frames, .finding = options_.finding}, file_});
}

void Study::export_model(const std::filesystem::path& file) const {
  Caller caller(options_);
  export_study(*caller.open(file_), {.model = file}, {}, caller.context);
}

}  // namespace saccade
