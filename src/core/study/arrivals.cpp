#include "core/study/arrivals.h"

#include <limits>
#include <set>

#include "core/hash.h"
#include "core/study/cases.h"
#include "core/study/database.h"

namespace saccade {
namespace {

constexpr std::int64_t kSample = 1000;
constexpr std::int64_t kNoEnd = std::numeric_limits<std::int64_t>::max();

void add(const Case& one, GroupedRows& sample) {
  if (one.features.empty()) return;
  if (sample.groups.empty()) sample.rows = Rows(one.features.size());
  sample.rows.append(one.features);
  sample.groups.push_back(hash_of(one.group));
}

/// Calls take(i) for one i of each of up to kSample even stretches of [0, count).
template <typename Take>
void spread_over(std::int64_t count, Take take) {
  const std::int64_t stretches = std::min(count, kSample);
  for (std::int64_t s = 0; s < stretches; ++s) {
    const std::int64_t first = s * count / stretches;
    take(first + static_cast<std::int64_t>(rehash(s, 0) % ((s + 1) * count / stretches - first)));
  }
}

/// Of the cases numbered from `first` to before `end`.
GroupedRows sample_between(Study& study, std::int64_t first, std::int64_t end) {
  Database& database = study.database();
  first = database.number("SELECT min(number) FROM cases WHERE number >= ?", first).value_or(kNoEnd);
  const std::int64_t last =
      database.number("SELECT max(number) FROM cases WHERE number < ?", end).value_or(0);
  GroupedRows sample;
  spread_over(last - first + 1, [&](std::int64_t i) {
    const std::vector<StoredCase> found = cases_from(study, first + i, 1);
    if (found.front().number == first + i) add(found.front().record, sample);
  });
  return sample;
}

std::optional<Newcomers> compared(Study& study, const GroupedRows& earlier, const GroupedRows& recent,
                                  std::size_t count, const std::string& since) {
  const std::optional<Drift> drift = drift_between(earlier, recent);
  if (!drift) return std::nullopt;
  Newcomers found{count, since, *drift, {}};
  const Extractor extractor = study.extractor().value();
  for (const std::size_t column : drift->columns) found.columns.push_back(extractor.columns[column]);
  return found;
}

}  // namespace

std::optional<Newcomers> latest_arrivals(Study& study) {
  GroupedRows earlier, recent;
  std::size_t count = 0;
  std::string since;
  study.read([&] {
    Database& database = study.database();
    const auto enough = database.number(
        "SELECT last FROM (SELECT max(number) AS last FROM cases WHERE analysed GROUP BY group_name) "
        "ORDER BY last DESC LIMIT 1 OFFSET ?",
        Drift::kLeastGroups - 1);
    auto& arrival = database.query(
        "SELECT first_case, time FROM arrivals WHERE first_case <= ? ORDER BY first_case DESC", enough);
    if (!arrival.executeStep()) return;
    const std::int64_t first = arrival.getColumn(0).getInt64();
    since = arrival.getColumn(1).getString();
    count = database.count("SELECT count(*) FROM cases WHERE number >= ?", first);
    earlier = sample_between(study, 0, first);
    recent = sample_between(study, first, kNoEnd);
  });
  return compared(study, earlier, recent, count, since);
}

std::optional<Newcomers> beside_study(Study& study, std::span<const Case* const> cases) {
  GroupedRows earlier, recent;
  study.read([&] {
    earlier = sample_between(study, 0, kNoEnd);
    spread_over(std::ssize(cases), [&](std::int64_t i) {
      if (!case_number(study, cases[i]->id)) add(*cases[i], recent);
    });
  });
  return compared(study, earlier, recent, cases.size(), "");
}

Rows sample_of_cases(Study& study) {
  Rows rows;
  study.read([&] { rows = sample_between(study, 0, kNoEnd).rows; });
  return rows;
}

}  // namespace saccade
