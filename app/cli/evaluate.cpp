#include <fmt/format.h>

#include <algorithm>

#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "app/report/figures.h"
#include "app/report/run_record.h"
#include "core/table/grade_table.h"
#include "core/table/text.h"
#include "core/table/verdict.h"

namespace saccade {
namespace {

std::vector<Subgroup> measure_subgroups(const std::vector<Verdict>& verdicts,
                                        const std::map<std::string, GradedCase>& grades, ReferralLine line,
                                        const std::string& column) {
  std::vector<Outcome> all;
  std::map<std::string, std::vector<Outcome>> parts;
  for (const Verdict& verdict : verdicts) {
    const auto found = grades.find(verdict.id);
    if (found == grades.end()) continue;
    const GradedCase& graded = found->second;
    all.push_back(outcome_of(verdict, graded.grade, graded.group, line));
    if (!column.empty())
      parts[fmt::format("{} = {}", column, fmt::join(graded.subgroups, "+"))].push_back(all.back());
  }
  std::vector<Subgroup> subgroups{{"all", measure_performance(all)}};
  for (const auto& [name, outcomes] : parts) subgroups.push_back({name, measure_performance(outcomes)});
  return subgroups;
}

void print_table(const std::vector<Subgroup>& subgroups, const std::string& disease) {
  std::size_t width = 0;
  for (const Subgroup& subgroup : subgroups) width = std::max(width, subgroup.name.size());
  const auto print_row = [&](const auto&... cells) {
    fmt::print("{1:<{0}}  {2:>6}  {3:>8}  {4:>7}  {5:<19}  {6:<19}  {7:<19}  {8}\n", width, cells...);
  };
  fmt::print("Disease: {}. Intervals are 95%.\n\n", disease);
  print_row("", "cases", "diseased", "healthy", "AUC", "sensitivity", "specificity", "ungradable rate");
  for (const auto& [name, figures] : subgroups) {
    print_row(printable(name), figures.cases, figures.diseased, figures.healthy, in_words(figures.auc),
              in_words(figures.sensitivity), in_words(figures.specificity),
              in_words(figures.ungradable_rate));
  }
}

}  // namespace

ExitStatus evaluate(const EvaluateOptions& options) {
  const std::vector<Verdict> verdicts = read_verdicts(CsvReader(options.scores, {"score"}));
  const std::filesystem::path record = options.scores.parent_path() / "run.json";
  const ReferralLine line = options.line ? *options.line : recorded_line(record).value_or(ReferralLine::any);
  const auto grades = read_grades(options.grades, line, options.by);

  if (verdicts.empty()) throw Error("{}: there are no scores.", options.scores.string());
  if (grades.empty()) throw Error("{}: there are no grades.", options.grades.string());

  const std::vector<Subgroup> subgroups = measure_subgroups(verdicts, grades, line, options.by);
  const Performance& all = subgroups.front().figures;
  if (all.cases == 0) {
    throw Error(R"({} grades no case of {}. Its ids look like "{}", and the scores' like "{}".)",
                options.grades.string(), options.scores.string(), grades.begin()->first, verdicts.front().id);
  }
  const auto mention = [](std::size_t count, std::string_view why) {
    if (count > 0) say(fmt::format("Left out {} {}.", counted(count, "case"), why));
  };
  mention(verdicts.size() - all.cases, "with a score and no grade");
  mention(grades.size() - all.cases, "with a grade and no score");
  mention(all.cases - all.diseased - all.healthy,
          "from all but the ungradable rate, since the grade does not decide disease");

  const auto physicians = std::ranges::count_if(
      verdicts, [](const Verdict& verdict) { return verdict.reason.starts_with(kByPhysician); });
  if (physicians > 0)
    say(fmt::format("A study's grades decided {}, which flatters these figures.",
                    counted(physicians, "case")));

  if (options.json) {
    fmt::print("{}\n", as_json(subgroups, line));
  } else {
    print_table(subgroups, disease_at(line, recorded_extractor(record)));
  }
  return kDone;
}

}  // namespace saccade
