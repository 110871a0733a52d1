#include "study/audit/audit_sample.h"

#include "base/hash.h"
#include "base/text.h"
#include "study/audit/reserve.h"
#include "study/training/models.h"
#include "study/training/queries.h"

namespace saccade {
namespace {

Audited with_grades(Store& store, AuditTable::Drawn drawn) {
  std::vector<GradeRecord> entries = store.grades.of(drawn.case_number);
  std::erase_if(entries,
                [&](const GradeRecord& one) { return !one.blinded || one.number <= drawn.last_grade; });
  return {drawn.case_number, Standing(entries)};
}

/// Every case has a lasting lot, and the sample is the lowest lots, with up to `count` that are new to it. So
/// it is a plain random sample of today's reserve, even if that has grown since an earlier draw.
std::vector<AuditTable::Candidate> lowest_lots(Store& store, std::int64_t audit, std::size_t count) {
  const std::uint64_t seed = hash_of("audit", reserve_seed(store));
  std::vector<AuditTable::Candidate> cases = store.audits.candidates(audit);
  std::ranges::stable_sort(cases, {}, [&](const auto& one) { return rehash(one.id_hash, seed); });
  std::size_t added = 0;
  cases.erase(std::ranges::find_if(cases, [&](const auto& one) { return one.is_new && ++added > count; }),
              cases.end());
  return cases;
}

/// All that bears on a decision.
auto recipe_of(Settings settings) {
  settings.method.strategy.clear();
  return std::tuple(settings.method, settings.detectors, settings.refer_at);
}

}  // namespace

std::vector<std::int64_t> AuditSample::waiting() const {
  std::vector<std::int64_t> numbers;
  for (const Audited& one : cases) {
    if (one.waits()) numbers.push_back(one.case_number);
  }
  return numbers;
}

std::array<std::int64_t, 2> AuditSample::span_of_grades() const {
  std::array<std::int64_t, 2> span{};
  for (const Audited& one : cases) {
    for (const GradeRecord& entry : one.standing.given)
      span = {span[0] == 0 ? entry.number : std::min(span[0], entry.number), std::max(span[1], entry.number)};
  }
  return span;
}

AuditSample audit_sample(Store& store) {
  AuditSample sample;
  store.read([&] {
    sample = {store.audits.latest(), store.audits.undrawn()};
    for (const AuditTable::Drawn drawn : store.audits.sample())
      sample.cases.push_back(with_grades(store, drawn));
  });
  return sample;
}

std::optional<Audited> audited(Store& store, std::int64_t case_number) {
  const auto drawn = store.audits.find_in_sample(case_number);
  return drawn ? std::optional(with_grades(store, *drawn)) : std::nullopt;
}

bool chosen_in_view_of(Store& store, const AuditSample& sample) {
  const auto [first, last] = sample.span_of_grades();
  const ModelTable& models = store.models;
  const std::optional<Pin> pin = models.pin();
  if (first == 0 || (pin && pin->last_grade < first)) return false;
  const auto recipe = [&](std::int64_t model) {
    return recipe_of(models.find(model).value_or(ModelRecord{.settings = store.settings.get()}).settings);
  };
  const std::int64_t in_use = number_in_use(store);
  // Going back to the model that the audit ended with is no choice among models.
  const bool was_current = in_use >= models.latest(last) && in_use <= models.latest(last + 1);
  return recipe(in_use) != recipe(models.latest(first)) ||
         (pin && (pin->threshold || (pin->restored && !was_current)));
}

void draw_audit(Store& store, std::size_t size) {
  store.write([&] {
    const AuditSample sample = audit_sample(store);
    const std::size_t waiting = sample.waiting().size();
    const bool growing = waiting > 0;
    if (sample.cases.empty() && sample.undrawn == 0) {
      throw Error(
          "{}: there is no reserve to audit. It is drawn from cases that are added ungraded, once there are "
          "{} patients or videos.",
          store.path().string(), kLeastGroupsToReserve);
    }
    if (sample.undrawn == 0 || (growing && (waiting != sample.last_draw || size <= waiting))) return;
    const bool anew = sample.cases.empty() || (!growing && chosen_in_view_of(store, sample));
    AuditRecord audit = anew ? AuditRecord{sample.number + 1, timestamp()} : store.audits.latest();
    const std::vector<AuditTable::Candidate> cases = lowest_lots(store, audit.number, size - waiting);
    audit.draws += growing ? 0 : 1;
    audit.last_draw = waiting + std::ranges::count(cases, true, &AuditTable::Candidate::is_new);
    store.audits.put(audit, cases);
  });
}

std::vector<Case> next_audit_cases(Store& store, std::size_t count) {
  std::vector<Case> cases;
  store.write([&] {
    Queries queries{audit_sample(store).waiting(),
                    {Purpose::audit, "", std::to_string(store.models.latest())}};
    queries.cases.resize(std::min(count, queries.cases.size()));
    cases = ask_for(store, queries);
  });
  return cases;
}

}  // namespace saccade
