#include "tests/support/simulated_audit.h"

#include "core/model/decide.h"
#include "core/random.h"
#include "core/study/audit_sample.h"
#include "core/study/grades.h"
#include "core/study/intake.h"
#include "core/study/loop.h"

namespace saccade {

SimulatedAudit simulate_audit(std::span<const Case> population, const Extractor& extractor,
                              const TaskFinder& find_task, const AuditPlan& plan, std::uint64_t seed,
                              const std::filesystem::path& path) {
  Random random(seed);
  std::vector<Case> pool;
  std::vector<Grade> grades;
  while (pool.size() < plan.pool) {
    Case one = population[random.below(population.size())];
    one.id = one.group = std::to_string(pool.size());
    grades.push_back(std::exchange(one.grade, std::nullopt).value());
    pool.push_back(std::move(one));
  }
  Study study(path, find_task, Study::IfMissing::create);
  const auto answer = [&](const std::vector<StoredCase>& asked) {
    const std::int64_t batch = next_batch(study);
    for (const StoredCase& one : asked)
      log_grade(study, one.number, batch, {.grade = grades[std::stoul(one.record.id)]});
  };
  SimulatedAudit simulated;
  study.write([&] {
    study.store(Settings{{.seed = seed}});
    auto next = pool.begin();
    Intake(study, extractor, pointers_to(pool), "").put([&] {
      return next == pool.end() ? std::nullopt : std::optional(StoredCase{*next++});
    });
    for (std::size_t given = 0; given < plan.grades; given += 20) {
      answer(next_cases(study, 20));
      outdate_model(study, Refit::with_new_grades);
    }
    const Model model = model_in_use(study).model;
    draw_audit(study, plan.audit);
    answer(next_audit_cases(study, plan.audit));
    simulated.audit = audit_of(study);

    std::vector<Outcome> outcomes;
    for (const Verdict& verdict : decide(pointers_to(population), model)) {
      const Case& one = population[outcomes.size()];
      outcomes.push_back(outcome_of(verdict, one.grade.value(), one.group, model.task.line));
    }
    simulated.truth = measure_performance(outcomes);
  });
  remove(path);
  return simulated;
}

}  // namespace saccade
