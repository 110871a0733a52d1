#include "app/report/incremental_page.h"

#include "app/report/chart.h"
#include "base/csv_writer.h"

namespace saccade {
namespace {

std::size_t steps_of(const IncrementalResults& results) { return results.runs.front().size(); }

void add_chart(Charts& charts, const IncrementalResults& results, const std::string& title,
               double StepResult::*value, bool is_share, const std::string& note) {
  std::array<std::vector<std::pair<double, Spread>>, kIncrementalArms.size()> curves;
  Axis steps{"Step", {}};
  double low = is_share ? 1 : 0;
  double high = 0;
  for (std::size_t step = 0; step < steps_of(results); ++step) {
    steps.ticks.push_back(static_cast<double>(step));
    for (std::size_t arm = 0; arm < curves.size(); ++arm) {
      const Spread spread = curves[arm].emplace_back(step, results.spread(step, arm, value)).second;
      low = std::min(low, spread.mean - spread.sd);
      high = std::max(high, spread.mean + spread.sd);
    }
  }
  Plot plot(title, steps, axis_over(title, low, high, is_share ? 1 : INFINITY), 480, 240);
  for (std::size_t arm = 0; arm < curves.size(); ++arm) draw_spread(plot, curves[arm], series(arm));
  charts.add(title, plot, {kIncrementalArms.begin(), kIncrementalArms.end()}, note);
}

}  // namespace

std::string results_csv(const IncrementalResults& results) {
  std::vector<std::string> header{"step", "method", "runs"};
  for (const StepField& field : kStepFields)
    header.insert(header.end(), {std::string(field.name), fmt::format("{}_sd", field.name)});
  std::string text = csv_line(header);
  for (std::size_t step = 0; step < steps_of(results); ++step) {
    for (std::size_t arm = 0; arm < kIncrementalArms.size(); ++arm) {
      std::vector cells{std::to_string(step), std::string(kIncrementalArms[arm]),
                        std::to_string(results.runs.size())};
      for (const StepField& field : kStepFields) {
        const Spread spread = results.spread(step, arm, field.value);
        cells.insert(cells.end(), {fmt::format("{:.6g}", spread.mean), fmt::format("{:.6g}", spread.sd)});
      }
      text += csv_line(cells);
    }
  }
  return text;
}

std::string runs_csv(const IncrementalResults& results) {
  std::vector<std::string> header{"run", "step", "method"};
  for (const StepField& field : kStepFields) header.emplace_back(field.name);
  std::string text = csv_line(header);
  for (std::size_t run = 0; run < results.runs.size(); ++run) {
    for (std::size_t step = 0; step < steps_of(results); ++step) {
      for (std::size_t arm = 0; arm < kIncrementalArms.size(); ++arm) {
        std::vector cells{std::to_string(run + 1), std::to_string(step), std::string(kIncrementalArms[arm])};
        for (const StepField& field : kStepFields)
          cells.push_back(fmt::format("{:.6g}", results.runs[run][step][arm].*field.value));
        text += csv_line(cells);
      }
    }
  }
  return text;
}

std::string incremental_page(const IncrementalResults& results, const std::string& description,
                             std::uint64_t seed, Charts& charts) {
  Json rows = Json::array();
  for (std::size_t step = 0; step < steps_of(results); ++step) {
    for (std::size_t arm = 0; arm < kIncrementalArms.size(); ++arm) {
      Json row{{"step", std::to_string(step)}, {"method", std::string(kIncrementalArms[arm])}};
      for (const StepField& field : kStepFields) {
        const Spread spread = results.spread(step, arm, field.value);
        row.emplace(field.name,
                    field.name.starts_with("cases") ? fmt::format("{:.0f}", spread.mean) : in_words(spread));
      }
      rows.push_back(row);
    }
  }
  const std::string decided = "At the threshold that a study would choose for the sensitivity asked.";
  add_chart(charts, results, "AUC", &StepResult::auc, true,
            "Of single cases. Exact and full retraining coincide.");
  add_chart(charts, results, "Average precision", &StepResult::average_precision, true,
            "Chance is the share of suspect cases.");
  add_chart(charts, results, "Sensitivity", &StepResult::sensitivity, true, decided);
  add_chart(charts, results, "Specificity", &StepResult::specificity, true, decided);
  add_chart(charts, results, "Cases kept", &StepResult::cases_kept, false, "Those that train.");
  add_chart(charts, results, "Seconds", &StepResult::seconds, false,
            "Calibration is included, for which full retraining must cross-validate again.");
  return render_page("incremental.html", {{"description", description},
                                          {"seed", std::to_string(seed)},
                                          {"rows", rows},
                                          {"charts", charts.html},
                                          {"stuck", !results.converged}});
}

}  // namespace saccade
