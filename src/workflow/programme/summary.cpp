#include "workflow/programme/summary.h"

#include <map>

#include "cases/grade_record.h"
#include "learn/measure/quantile.h"

namespace saccade {
namespace {

struct Share {
  std::size_t of = 0;
  std::size_t count = 0;

  void add(bool counts) {
    ++of;
    count += counts ? 1 : 0;
  }
  [[nodiscard]] std::string text() const {
    return of == 0 ? "" : fmt::format("{:.3f}", static_cast<double>(count) / static_cast<double>(of));
  }
};

struct Figures {
  std::array<std::size_t, kActionNames.size()> outcomes{};
  Share ungradable, retaken, with_model, with_colleagues;
  std::vector<double> hours;
  std::size_t waiting = 0, overdue = 0;

  void add(const Overseen& exam, std::int64_t now) {
    ++outcomes[static_cast<std::size_t>(exam.state.outcome)];
    ungradable.add(exam.state.outcome == Action::retake);
    retaken.add(exam.retaken);
    if (exam.decided != 0) hours.push_back(static_cast<double>(exam.decided - exam.arrived) / 3600);
    const bool waits = exam.state.waits == Waits::for_physician;
    waiting += waits ? 1 : 0;
    overdue += waits && exam.state.outcome == Action::urgent &&
                       now - exam.arrived > std::int64_t{kUrgentHours} * 3600
                   ? 1
                   : 0;
  }

  [[nodiscard]] std::vector<std::string> cells(std::string by, std::string name) const {
    const auto hours_at = [&](double share) {
      return hours.empty() ? "" : fmt::format("{:.1f}", quantile_of(hours, share));
    };
    std::vector<std::string> row{std::move(by), std::move(name), std::to_string(ungradable.of)};
    for (const std::size_t count : outcomes) row.push_back(std::to_string(count));
    row.insert(row.end(), {ungradable.text(), retaken.text(), hours_at(0.5), hours_at(0.95),
                           std::to_string(waiting), std::to_string(overdue), std::to_string(with_model.of),
                           with_model.text(), std::to_string(with_colleagues.of), with_colleagues.text()});
    return row;
  }
};

using FiguresByName = std::map<std::string, Figures>;

/// On whether to refer. A reading that calls the exam ungradable takes no part.
void add_agreement(std::vector<LastWord> readings, const Question& question, FiguresByName& graders,
                   Figures& all) {
  std::erase_if(readings, [](const LastWord& one) { return !one.gradable && !one.signs; });
  const auto refers = [&](const LastWord& one) { return one.level >= question.refer_from || one.signs; };
  for (const LastWord& one : readings) {
    for (Figures* figures : {&graders[one.grader], &all}) {
      if (one.model_outcome != Action::retake)
        figures->with_model.add(refers(one) == (one.model_outcome <= Action::refer));
      for (const LastWord& other :
           std::span(std::ranges::lower_bound(readings, one.case_number, {}, &LastWord::case_number),
                     std::ranges::upper_bound(readings, one.case_number, {}, &LastWord::case_number))) {
        if (figures == &all ? &other < &one : &other != &one)
          figures->with_colleagues.add(refers(one) == refers(other));
      }
    }
  }
}

}  // namespace

Cells programme_summary(Store& store, const Period& period) {
  Figures all;
  FiguresByName sites, cameras, days, graders;
  const std::int64_t now = std::time(nullptr);
  store.oversight.for_each_exam(period, [&](const Overseen& exam) {
    for (Figures* figures : {&all, &sites[exam.site], &cameras[exam.camera], &days[exam.day]})
      figures->add(exam, now);
    if (!exam.state.decided_by.empty()) graders[exam.state.decided_by].add(exam, now);
  });
  add_agreement(store.oversight.readings(period), store.question(), graders, all);

  Cells rows{{"by", "name", "visits"}, all.cells("all", "")};
  rows[0].insert(rows[0].end(), kActionNames.begin(), kActionNames.end());
  rows[0].insert(rows[0].end(), {"ungradable_rate", "retake_asked_rate", "median_hours", "p95_hours",
                                 "waiting", "overdue_urgent", "read", "agreement_with_model", "read_twice",
                                 "agreement_with_colleagues"});
  for (const auto& [by, each] :
       {std::pair("site", &sites), {"camera", &cameras}, {"grader", &graders}, {"day", &days}}) {
    for (const auto& [name, figures] : *each) rows.push_back(figures.cells(by, name));
  }
  return rows;
}

}  // namespace saccade
