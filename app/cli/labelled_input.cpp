#include "app/cli/labelled_input.h"

#include <algorithm>

#include "app/cli/batch.h"
#include "app/cli/terminal.h"
#include "app/report/study_status.h"
#include "core/table/grade_table.h"
#include "core/table/text.h"
#include "imaging/retina/shipped.h"

namespace saccade {
namespace {
namespace fs = std::filesystem;

void attach_grades(const fs::path& path, ReferralLine line, std::vector<Exam>& exams) {
  const auto grades = read_grades(path, line);
  for (Exam& exam : exams) {
    const auto found = grades.find(exam.record.id);
    if (found == grades.end()) continue;
    exam.record.grade = found->second.grade;
    if (exam.record.group == exam.record.id) exam.record.group = found->second.group;
  }
}

}  // namespace

Loader::Loader(const BatchOptions& options) : options_(options), accepted_(any_input(options.detectors)) {}

std::optional<Labelled> Loader::load(const LabelledInput& input) {
  if (input.inputs.empty()) return std::nullopt;
  const ReferralLine line = options_.line.value_or(ReferralLine::any);
  Inputs inputs = gather(input.inputs, accepted_, line, options_.frames);
  accepted_ = {inputs.extractor};
  task = task_for(inputs.extractor, line);
  status = std::max(status, analyse(inputs, options_.threads));
  if (!input.grades.empty()) attach_grades(input.grades, line, inputs.exams);
  if (std::ranges::none_of(inputs.exams, [](const Exam& exam) { return exam.record.grade.has_value(); }))
    throw Error("{}: no case has a grade. Add a grade or label column, or give a table of grades.",
                input.inputs.front().string());
  Labelled cases = Labelled::from(inputs.records(), task);
  if (const std::size_t lost = inputs.exams.size() - cases.size(); lost > 0)
    say(fmt::format("Left out {} with no features, or no grade that decides the line.",
                    counted(lost, "case")));
  if (cases.suspects() == 0 || cases.suspects() == cases.size())
    throw Error("{}: all cases are of one class, so there is no AUC to measure.",
                input.inputs.front().string());
  return cases;
}

void refuse_to_overwrite(const ExperimentOptions& options) {
  for (const LabelledInput* input : {&options.site, &options.test, &options.other}) {
    std::vector<fs::path> paths = input->inputs;
    paths.push_back(input->grades);
    for (const std::string_view name : kExperimentResults)
      refuse_to_overwrite(options.batch.output / name, paths);
  }
}

std::string experiment_record(const ExperimentOptions& options, const Task& task, const Method& method,
                              const Json& more) {
  Json chosen{{"seed", method.seed},
              {"runs", options.runs ? Json(*options.runs) : Json()},
              {"refer_at", name_of(task.line)},
              {"scaling", name_of(method.scaling)},
              {"sensitivity", method.sensitivity},
              {"svm", json_of(method.svm)}};
  chosen.update(more);
  const Json record{{"program", "saccade"},
                    {"version", SACCADE_VERSION},
                    {"extractor", task.extractor.name},
                    {"site", options.site.inputs},
                    {"test", options.test.inputs},
                    {"other", options.other.inputs},
                    {"options", chosen}};
  return json_text(record, 2) + '\n';
}

}  // namespace saccade
