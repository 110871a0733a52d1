#include "research/experiment/labelled_input.h"

#include <fmt/ranges.h>
#include "base/text.h"
#include "extract/catalogue.h"
#include "sources/truth.h"
#include "workflow/encoders.h"

namespace saccade {

std::optional<Labelled> Loader::load(const LabelledInput& input) {
  if (input.inputs.empty()) return std::nullopt;
  batch_.paths = input.inputs;
  Inputs inputs = gather(
      batch_, task.profile.columns.empty() ? profiles_for(batch_, context_) : std::vector{task.profile},
      batch_.refer_at, context_.observer);
  task = extractor_catalogue().task_for(inputs.profile, batch_.refer_at);
  task.profile.network = inputs.profile.network;
  if (inputs.classes.empty() != batch_.finding.empty() ||
      (!inputs.classes.empty() && std::ranges::count(inputs.classes, keyword(batch_.finding)) == 0))
    throw Error("{}: {}", input.inputs.front().string(),
                inputs.classes.empty() ? "--finding is for labels that name three classes or more."
                                       : fmt::format("give --finding with one of its classes: {}.",
                                                     fmt::join(inputs.classes, ", ")));
  refuse_foreign_pictures(inputs, context_);
  analyse(inputs, context_);
  unreadable = unreadable || any_unreadable(inputs.cases);
  const auto grades =
      input.grades.empty() ? std::map<std::string, GradedCase>() : read_grades(input.grades, task.question);
  for (Case& one : inputs.cases) {
    const auto found = grades.find(one.id);
    if (found == grades.end()) continue;
    one.grade = found->second.grade;
    if (one.group == one.id) one.group = found->second.group;
  }

  const std::string name = input.inputs.front();
  if (std::ranges::none_of(inputs.cases, [](const Case& one) { return one.grade.has_value(); }))
    throw Error("{}: no case has a grade. Add a grade or label column, or give a table of grades.", name);
  Labelled cases = Labelled::from(inputs.cases, task);
  if (const std::size_t lost = inputs.cases.size() - cases.size(); lost > 0)
    context_.observer.notice(
        {"skipped", fmt::format("Left out {} with no features, or no grade that decides the line.",
                                counted(lost, "case"))});
  if (cases.suspects() == 0 || cases.suspects() == cases.size())
    throw Error("{}: all cases are of one class, so there is no AUC to measure.", name);
  return cases;
}

}  // namespace saccade
