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

  const Options& options;
  Context context{*this, options.worker,
                  options.threads > 0 ? options.threads : tbb::info::default_concurrency()};
};

}  // namespace

std::vector<Result> screen(const Paths& inputs, const Options& options) {
  return Caller(options).screen(
      {{inputs, options.frames, options.detectors, options.refer_at}, {}, options.model});
}

Study::Study(std::filesystem::path file, Options options)
    : file_(std::move(file)), options_(std::move(options)) {
  if (!exists(file_))
    set({.study = file_, .detectors = options_.detectors, .refer_at = options_.refer_at},
        Caller(options_).context);
}

void Study::add(const Paths& inputs) const {
  saccade::add({file_, {inputs, options_.frames}, options_.grader}, Caller(options_).context);
}

std::vector<Query> Study::ask(std::size_t count) const {
  Caller caller(options_);
  const Cells sheet = next(*open_study(file_, caller.context), count, false, caller);
  std::vector<Query> queries;
  for (const std::vector<std::string>& row : std::span(sheet).subspan(1))
    queries.push_back({row[0], {row.begin() + 2, std::find(row.begin() + 2, row.end(), "")}});
  return queries;
}

void Study::teach(const std::map<std::string, std::string>& grades) const {
  Caller caller(options_);
  const std::unique_ptr<Store> store = open_study(file_, caller.context);
  const Question question = store->question();
  GradeSheet sheet{"the grades"};
  for (const auto& [id, word] : grades) {
    const std::optional<Grade> grade = parse_grade(word, question);
    if (!grade) throw Error(R"(case "{}": "{}" is not a grade. Nothing was recorded.)", id, word);
    const GradeRecord record{id, *grade};
    sheet.rows.push_back({sheet.rows.size() + 1, record});
  }
  try {
    saccade::teach(*store, std::move(sheet), options_.grader, caller);
  } catch (const Errors& errors) {
    throw Error("{} {}", errors.faults.front(), errors.what());
  }
}

bool Study::may_stop() const {
  const StudyStatus status = status_of(*open_study(file_, Caller(options_).context));
  return status.open == 0 || advice_on(status).stop;
}

std::vector<Result> Study::screen(const Paths& inputs) const {
  return Caller(options_).screen({{inputs, options_.frames}, file_});
}

void Study::export_model(const std::filesystem::path& file) const {
  Caller caller(options_);
  export_study(*open_study(file_, caller.context), {.model = file}, {}, caller);
}

}  // namespace saccade
