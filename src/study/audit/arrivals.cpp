#include "study/audit/arrivals.h"

#include "base/hash.h"

namespace saccade {
namespace {

constexpr std::int64_t kSample = 1000;

void add(const Case& one, GroupedRows& sample) {
  if (one.features.empty()) return;
  if (sample.groups.empty()) sample.rows = Rows(one.features.size());
  sample.rows.append(one.features.values());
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

/// Of the cases numbered from `first` to `last`.
GroupedRows sample_between(Store& store, std::int64_t first = 0, std::int64_t last = INT64_MAX) {
  GroupedRows sample;
  const std::vector<StoredCase> lowest = store.cases.from(first, 1);
  if (lowest.empty()) return sample;
  first = lowest.front().number;
  spread_over(store.cases.last(last) - first + 1, [&](std::int64_t i) {
    const std::vector<StoredCase> found = store.cases.from(first + i, 1);
    if (found.front().number == first + i) add(found.front().record, sample);
  });
  return sample;
}

std::optional<Newcomers> compared(Store& store, const GroupedRows& earlier, const GroupedRows& recent,
                                  std::size_t count, const std::string& since) {
  const std::optional<Drift> drift = drift_between(earlier, recent);
  if (!drift) return std::nullopt;
  Newcomers found{count, since, *drift, {}};
  const Profile profile = store.profile().value();
  for (const std::size_t column : drift->columns) found.columns.push_back(profile.columns[column]);
  return found;
}

}  // namespace

std::optional<Newcomers> latest_arrivals(Store& store) {
  GroupedRows earlier, recent;
  std::size_t count = 0;
  std::string since;
  store.read([&] {
    const auto arrival = store.cases.arrival_of_last(Drift::kLeastGroups);
    if (!arrival) return;
    since = arrival->time;
    count = store.cases.count_between(arrival->first_case, INT64_MAX);
    earlier = sample_between(store, 0, arrival->first_case - 1);
    recent = sample_between(store, arrival->first_case);
  });
  return compared(store, earlier, recent, count, since);
}

std::optional<Newcomers> beside_study(Store& store, std::span<const Case> cases) {
  GroupedRows earlier, recent;
  store.read([&] {
    earlier = sample_between(store);
    spread_over(std::ssize(cases), [&](std::int64_t i) {
      if (!store.cases.number_of(cases[i].id)) add(cases[i], recent);
    });
  });
  return compared(store, earlier, recent, cases.size(), "");
}

Rows sample_of_cases(Store& store) {
  Rows rows;
  store.read([&] { rows = sample_between(store).rows; });
  return rows;
}

}  // namespace saccade
