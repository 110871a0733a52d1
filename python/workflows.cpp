#include "python/workflows.h"

#include <pybind11/numpy.h>

#include "app/cli/commands.h"
#include "app/report/study_status.h"
#include "study/grading/worklist.h"

namespace saccade {
namespace {
namespace py = pybind11;

/// Lets Ctrl+C through.
class Interruptible : public Observer {
  void step(std::string_view /*words*/) override { check(); }
  void progress(std::string_view /*label*/, std::size_t /*done*/, std::size_t /*total*/) override { check(); }

  static void check() {
    const py::gil_scoped_acquire held;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  }
};

/// Ids and file names need not be UTF-8.
py::object text_of(std::string_view bytes) {
  return py::reinterpret_steal<py::object>(PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "replace"));
}

template <typename Items, typename Read>
py::tuple column(std::string_view name, const Items& items, Read read) {
  if constexpr (std::is_floating_point_v<std::invoke_result_t<Read, decltype(items[0])>>) {
    py::array_t<double> numbers(std::ssize(items));
    std::ranges::transform(items, numbers.mutable_data(), read);
    return py::make_tuple(text_of(name), numbers);
  } else {
    py::list texts;
    for (const auto& item : items) texts.append(text_of(std::invoke(read, item)));
    return py::make_tuple(text_of(name), texts);
  }
}

py::object to_python(std::monostate /*nothing*/) { return py::none(); }
py::object to_python(const std::string& json) { return text_of(json); }

py::object to_python(const Cells& cells) {
  py::list table;
  for (std::size_t j = 0; j < cells[0].size(); ++j)
    table.append(column(cells[0][j], std::span(cells).subspan(1), [&](const auto& row) { return row[j]; }));
  return table;
}

py::object to_python(const std::vector<Verdict>& verdicts) {
  py::list table(py::make_tuple(
      column("case", verdicts, &Verdict::id),
      column("score", verdicts, [](const Verdict& one) { return one.score.value_or(NAN); }),
      column("decision", verdicts, [](const Verdict& one) { return one.suspect ? "suspect" : "normal"; }),
      column("reason", verdicts, &Verdict::reason),
      column("outcome", verdicts, [](const Verdict& one) { return name_of(one.action); })));
  if (any_severity(verdicts)) {
    table.append(column("grade", verdicts,
                        [](const Verdict& one) { return one.severity ? 1.0 * one.severity->level : NAN; }));
    table.append(column("urgency", verdicts,
                        [](const Verdict& one) { return one.severity ? one.severity->urgency : NAN; }));
  }
  const std::size_t findings = verdicts.empty() ? 0 : verdicts[0].findings.size();
  if (findings > 0) table.append(column("finding", verdicts, &Verdict::findings_text));
  for (std::size_t j = 0; j < findings; ++j)
    table.append(column("score_" + verdicts[0].findings[j].name, verdicts,
                        [&](const Verdict& one) { return one.findings[j].score.value_or(NAN); }));
  for (const VisitField& field : known_visit_fields(verdicts))
    table.append(column(field.name, verdicts, [&](const Verdict& one) {
      return one.visit ? *one.visit.*field.value : std::string();
    }));
  return table;
}

py::object to_python(const Inputs& inputs) {
  const std::vector<Case>& cases = inputs.cases;
  py::list table(
      py::make_tuple(column("case", cases, &Case::id), column("group", cases, &Case::group),
                     column("extractor", cases, [&](const Case&) { return inputs.profile.extractor; }),
                     column("status", cases, [](const Case& one) { return name_of(one.status); })));
  for (std::size_t j = 0; j < inputs.profile.columns.size(); ++j)
    table.append(column(inputs.profile.columns[j], cases,
                        [&](const Case& one) { return one.features.empty() ? NAN : one.features[j]; }));
  return table;
}

/// Runs without the interpreter's lock.
struct Call {
  void operator()(const Printout& command) { throw Error("{}", command.text); }
  void operator()(const auto& /*command*/) { throw Error("only the program has this command."); }
  void operator()(const AddOptions& command) { unreadable = add(command, context); }
  void operator()(const SetOptions& command) { set(command, context); }

  void operator()(const ScreenCommand& command) {
    ResultSink nowhere;
    ReportFolder folder(command.report);
    ScreeningRun run = screen(command, context, in_memory ? nowhere : folder);
    unreadable = run.tally.unreadable > 0;
    result = std::move(run.verdicts);
  }

  void operator()(const FeaturesCommand& command) {
    unreadable = any_unreadable(result.emplace<Inputs>(features(command, {}, context)).cases);
  }

  void operator()(const StudyCommand& command) {
    if (!in_memory) return void(run(command, context));
    const std::unique_ptr<Store> store = open_study(command.study, context);
    store->choose_finding(command.finding);
    if (command.verb == StudyCommand::Verb::next)
      result = next(*store, command.count, command.audit, context.observer);
    if (command.verb == StudyCommand::Verb::status) result = json_text(status_json(*store));
    if (!command.files.grades.empty()) result = grade_log_of(*store);
    if (!command.files.scores.empty()) result = study_decisions(*store);
    if (command.files.features.empty()) return;
    Inputs& inputs = result.emplace<Inputs>();
    store->read([&] {
      inputs.profile = store->required_profile();
      for (StoredCase& one : store->cases.from(0, INT64_MAX)) inputs.cases.push_back(std::move(one.record));
    });
  }

  Context context;
  bool in_memory;
  bool unreadable = false;
  std::variant<std::monostate, std::string, Cells, std::vector<Verdict>, Inputs> result;
};

}  // namespace

py::tuple call_workflow(const std::vector<std::string>& words, bool in_memory, const std::string& worker,
                        std::optional<int> cluster) {
  Interruptible interruptible;
  NoticeLog log(interruptible);
  const Invocation invocation = parse_command_line(words);
  Call call{{log, worker, invocation.threads, cluster}, in_memory};
  try {
    const py::gil_scoped_release released;
    std::visit(call, invocation.command);
  } catch (const py::error_already_set&) {
    throw;
  } catch (const std::exception& fault) {
    std::string text;
    for (const Notice& notice : log.notices) text += notice.text + '\n';
    if (const auto* several = dynamic_cast<const Errors*>(&fault)) {
      for (const std::string& line : several->faults) text += line + '\n';
    }
    throw Error("{}", text_of(text + fault.what()).cast<std::string>());
  }
  py::list notices;
  for (const auto& [kind, text] : log.notices) notices.append(py::make_tuple(kind, text_of(text)));
  return py::make_tuple(std::visit([](const auto& result) { return to_python(result); }, call.result),
                        call.unreadable, notices);
}

}  // namespace saccade
