#include "study/audit/audit_sample.h"

#include "base/hash.h"
#include "base/text.h"
#include "study/audit/earlier_audits.h"
#include "study/audit/reserve.h"
#include "study/training/models.h"
#include "study/training/queries.h"

namespace saccade {
namespace {

Audited with_grades(Store& store, AuditTable::Drawn drawn) {
  std::vector<GradeRecord> entries;
  for (GradeRecord& entry : store.grades.of(drawn.case_number)) {
    if (!entry.blinded || entry.number <= drawn.last_grade) continue;
    // Only cases that the model refers meet a reviewer, so settling a dispute with one would favour the
    // model.
    if (entry.asked.purpose == Purpose::dispute && !entries.empty() && entries.back().batch != entry.batch &&
        !Audited{drawn.case_number, Standing(entries), drawn.draw}.waits())
      continue;
    entries.push_back(std::move(entry));
  }
  return {drawn.case_number, Standing(entries), drawn.draw};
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
auto recipe_of(Store& store, std::int64_t model) {
  Settings settings =
      store.models.find(model).value_or(ModelRecord{.settings = store.settings.get()}).settings;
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

bool AuditSample::can_cancel() const {
  const auto is_new = [&](const Audited& one) { return one.draw == draws; };
  return last_draw > 0 && std::ranges::any_of(cases, is_new) &&
         std::ranges::none_of(cases,
                              [&](const Audited& one) { return is_new(one) && !one.standing.given.empty(); });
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
  const std::int64_t in_use = number_in_use(store);
  // Going back to the model that the audit ended with is no choice among models.
  const bool was_current = in_use >= models.latest(last) && in_use <= models.latest(last + 1);
  return recipe_of(store, in_use) != recipe_of(store, models.latest(first)) ||
         (pin && (pin->threshold || (pin->restored && !was_current)));
}

std::int64_t last_unchosen_model(Store& store, const AuditSample& sample) {
  const auto recipe = recipe_of(store, store.models.latest(sample.span_of_grades().front()));
  std::int64_t number = store.models.latest();
  while (number > 0 && (recipe_of(store, number) != recipe || store.models.weights(number).empty())) --number;
  return number;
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
    if (sample.number > 0 && !growing) store.audits.close_draw(record_of(audit_to_keep(store)));
    AuditRecord audit = anew ? AuditRecord{sample.number + 1, timestamp()} : store.audits.latest();
    const std::vector<AuditTable::Candidate> cases = lowest_lots(store, audit.number, size - waiting);
    audit.draws += growing ? 0 : 1;
    audit.last_draw = waiting + std::ranges::count(cases, true, &AuditTable::Candidate::is_new);
    store.audits.put(audit, cases);
  });
}

void cancel_draw(Store& store) {
  store.write([&] {
    if (!audit_sample(store).can_cancel())
      throw Error("{}: only a draw that has no grade yet can be cancelled.", store.path().string());
    store.audits.erase_last_draw();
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
