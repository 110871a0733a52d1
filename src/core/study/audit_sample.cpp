#include "core/study/audit_sample.h"

#include "core/hash.h"
#include "core/study/database.h"
#include "core/study/models.h"
#include "core/study/reserve.h"

namespace saccade {
namespace {

Audited audited_since(Study& study, std::int64_t case_number, std::int64_t last_grade) {
  std::vector<Reading> readings = readings_of(study, case_number);
  std::erase_if(readings, [&](const Reading& one) { return !one.blinded || one.number <= last_grade; });
  return {case_number, Standing(readings)};
}

/// Every case has a lasting lot, and the sample is the lowest lots. So it is a plain random sample of today's
/// reserve, even if that has grown since an earlier draw. Returns how many cases are new to it.
std::size_t take_lowest_lots(Study& study, std::int64_t audit, std::size_t count) {
  Database& database = study.database();
  const std::uint64_t seed = hash_of("audit", reserve_seed(study));
  std::vector<std::tuple<std::uint64_t, std::int64_t, bool>> lots;
  auto& row = database.query(
      "SELECT id_hash, number, audit IS NULL FROM cases LEFT JOIN sample ON case_number = number "
      "WHERE reserved AND coalesce(audit, ?1) = ?1",
      audit);
  while (row.executeStep()) {
    lots.emplace_back(rehash(row.getColumn(0).getInt64(), seed), row.getColumn(1).getInt64(),
                      row.getColumn(2).getInt() != 0);
  }
  std::ranges::sort(lots);
  database.execute("UPDATE sample SET position = NULL");
  std::size_t added = 0;
  std::size_t position = 0;
  for (const auto& [lot, number, is_new] : lots) {
    if (is_new && added == count) break;
    added += is_new ? 1 : 0;
    database.execute(
        "INSERT INTO sample SELECT ?, ?, coalesce(max(number), 0), ? FROM grades WHERE true "
        "ON CONFLICT DO UPDATE SET position = excluded.position",
        number, audit, position++);
  }
  return added;
}

/// All that bears on a decision.
auto recipe_of(Settings settings) {
  settings.method.strategy.clear();
  return std::tuple(settings.method, settings.detectors, settings.line);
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
    for (const Reading& reading : one.standing.readings)
      span = {span[0] == 0 ? reading.number : std::min(span[0], reading.number),
              std::max(span[1], reading.number)};
  }
  return span;
}

AuditSample audit_sample(Study& study) {
  AuditSample sample;
  study.read([&] {
    Database& database = study.database();
    sample.undrawn = database.count(
        "SELECT count(*) FROM cases WHERE reserved AND number NOT IN (SELECT case_number FROM sample)");
    auto& audit = database.query("SELECT number, time, draws, last_draw FROM audits ORDER BY number DESC");
    if (!audit.executeStep()) return;
    sample.number = audit.getColumn(0).getInt64();
    sample.time = audit.getColumn(1).getString();
    sample.draws = audit.getColumn(2).getUInt();
    sample.last_draw = audit.getColumn(3).getUInt();
    auto& row = database.query(
        "SELECT case_number, last_grade FROM sample CROSS JOIN cases ON number = case_number "
        "WHERE position NOT NULL AND reserved ORDER BY position");
    while (row.executeStep())
      sample.cases.push_back(audited_since(study, row.getColumn(0).getInt64(), row.getColumn(1).getInt64()));
  });
  return sample;
}

std::optional<Audited> audited(Study& study, std::int64_t case_number) {
  std::optional<Audited> found;
  study.read([&] {
    const auto last_grade = study.database().number(
        "SELECT last_grade FROM sample WHERE case_number = ? AND position NOT NULL", case_number);
    if (last_grade) found = audited_since(study, case_number, *last_grade);
  });
  return found;
}

bool chosen_in_view_of(Study& study, const AuditSample& sample) {
  const std::array<std::int64_t, 2> span = sample.span_of_grades();
  bool chosen = false;
  study.read([&] {
    Database& database = study.database();
    const std::optional<Pin> pin = pin_of(study);
    if (span[0] == 0 || (pin && pin->last_grade < span[0])) return;
    const auto latest_before = [&](std::int64_t grade) {
      return database.number("SELECT max(number) FROM models WHERE last_grade < ?", grade).value_or(0);
    };
    const auto recipe = [&](std::int64_t model) {
      return recipe_of(
          study.settings(database.number("SELECT settings FROM models WHERE number = ?", model)));
    };
    const std::int64_t in_use = pin ? pin->model : latest_model(study);
    // Going back to the model that the audit ended with is no choice among models.
    const bool was_current = in_use >= latest_before(span[1]) && in_use <= latest_before(span[1] + 1);
    chosen = recipe(in_use) != recipe(latest_before(span[0])) ||
             (pin && (pin->threshold || (pin->restored && !was_current)));
  });
  return chosen;
}

void draw_audit(Study& study, std::size_t size) {
  study.write([&] {
    Database& database = study.database();
    const AuditSample sample = audit_sample(study);
    const std::size_t waiting = sample.waiting().size();
    const bool growing = waiting > 0;
    if (sample.cases.empty() && sample.undrawn == 0) {
      throw Error(
          "{}: there is no reserve to audit. It is drawn from cases that are added ungraded, once there are "
          "{} "
          "patients or videos.",
          study.path().string(), kLeastGroupsToReserve);
    }
    if (sample.undrawn == 0 || (growing && (waiting != sample.last_draw || size <= waiting))) return;
    std::int64_t audit = sample.number;
    if (sample.cases.empty() || (!growing && chosen_in_view_of(study, sample)))
      database.execute("INSERT INTO audits VALUES (?, ?, 0, 0)", ++audit, timestamp());
    const std::size_t added = take_lowest_lots(study, audit, size - waiting);
    database.execute("UPDATE audits SET draws = draws + ?, last_draw = ? WHERE number = ?", !growing,
                     waiting + added, audit);
  });
}

std::vector<StoredCase> next_audit_cases(Study& study, std::size_t count) {
  std::vector<StoredCase> cases;
  study.write([&] {
    for (const std::int64_t number : audit_sample(study).waiting()) {
      if (cases.size() == count) break;
      study.database().execute("REPLACE INTO queries VALUES (?, ?, ?)", number, kForAudit,
                               latest_model(study));
      cases.push_back(load_case(study, number));
    }
  });
  return cases;
}

}  // namespace saccade
