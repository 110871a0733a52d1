#include "tests/support/simulated_audit.h"

#include "base/random.h"
#include "extract/catalogue.h"
#include "learn/model/decide.h"
#include "study/audit/audit_sample.h"
#include "study/grading/grades.h"
#include "study/intake.h"
#include "study/training/models.h"
#include "study/training/queries.h"

namespace saccade {

SimulatedAudit simulate_audit(std::span<const Case> population, const Profile& profile, const AuditPlan& plan,
                              std::uint64_t seed, const std::filesystem::path& path) {
  Random random(seed);
  std::vector<Case> pool;
  std::vector<Grade> grades;
  while (pool.size() < plan.pool) {
    Case one = population[random.below(population.size())];
    one.id = one.group = std::to_string(pool.size());
    grades.push_back(std::exchange(one.grade, std::nullopt).value());
    pool.push_back(std::move(one));
  }
  Store study(path, extractor_catalogue(), IfMissing::create);
  const auto answer = [&](const std::vector<Case>& asked) {
    const std::int64_t batch = study.grades.next_batch();
    for (const Case& one : asked)
      log_grade(study, study.cases.number_of(one.id).value(),
                {.grade = grades[std::stoul(one.id)], .batch = batch});
  };
  SimulatedAudit simulated;
  study.write([&] {
    study.settings.put({{.seed = seed}});
    Intake intake(study, profile, "");
    for (const Case& one : pool) intake.expect(one.group, false);
    intake.put(pool);
    for (std::size_t given = 0; given < plan.grades; given += 20) {
      answer(next_cases(study, 20));
      study.models.outdate(Refit::with_new_grades);
    }
    const Model model = model_in_use(study).model;
    draw_audit(study, plan.audit);
    answer(next_audit_cases(study, plan.audit));
    simulated.audit = audit_of(study);

    std::vector<Outcome> outcomes;
    for (const Verdict& verdict : decide(population, model)) {
      const Case& one = population[outcomes.size()];
      outcomes.push_back(outcome_of(verdict, one.grade.value(), one.group, model.task.question));
    }
    simulated.truth = measure_performance(outcomes);
  });
  remove(path);
  return simulated;
}

}  // namespace saccade
