#include "study/training/pool_index.h"

#include <tbb/parallel_sort.h>

#include <algorithm>
#include <numeric>

#include "base/hash.h"
#include "study/training/stretches.h"

namespace saccade {

PoolIndex::PoolIndex(Store& store, const Task& task, std::uint64_t seed, Moment moment)
    : store_(store), task_(task) {
  for (const auto& [number, id_hash, gradable] : store.cases.pool(moment.last_case))
    entries_.push_back({number, rehash(id_hash, seed), gradable});
  read_grades(moment);
}

void PoolIndex::read_grades(Moment moment) {
  std::vector<std::optional<Grade>> grades(size());
  std::vector<std::int64_t> batches(size());
  auto entry = entries_.begin();
  store_.grades.for_each_holding(moment.last_grade, [&](const GradeTable::Holding& holding) {
    const std::int64_t number = holding.case_number;
    // Grades that came along with their cases are in the cases' order.
    if (entry == entries_.end() || ++entry == entries_.end() || entry->number != number)
      entry = std::ranges::lower_bound(entries_, number, {}, &Entry::number);
    if (entry == entries_.end() || entry->number != number) return;
    grades[entry - entries_.begin()] = holding.grade;
    batches[entry - entries_.begin()] = holding.batch;
  });
  // Within a batch the order is random, since a table may be sorted by its labels.
  std::vector<std::tuple<std::int64_t, std::uint64_t, std::uint32_t, bool>> order;
  for (std::uint32_t place = 0; place < size(); ++place) {
    if (const auto suspect = grades[place] ? grades[place]->refers_at(task_.question) : std::nullopt) {
      order.emplace_back(batches[place], rehash(entries_[place].key, 1), place, *suspect);
    } else {
      (grades[place] && grades[place]->is_ungradable_at(task_.question) ? given_up_ : open_).push_back(place);
    }
  }
  tbb::parallel_sort(order);
  for (const auto& [batch, lot, place, suspect] : order) {
    examples_.push_back({place, suspect});
    acts_.push_back(batch);
  }
}

bool PoolIndex::has_long_stretches() const {
  return task_.profile.source == Source::frames && examples_.size() > kMostFramesToLearnFrom;
}

std::vector<std::uint32_t> PoolIndex::drawn(std::vector<std::uint32_t> places, std::size_t most,
                                            std::uint64_t salt) const {
  if (places.size() <= most) return places;
  std::vector<std::pair<std::uint64_t, std::uint32_t>> lots;
  lots.reserve(places.size());
  for (const std::uint32_t place : places) lots.emplace_back(rehash(entries_[place].key, 2 + salt), place);
  std::ranges::nth_element(lots, lots.begin() + static_cast<std::ptrdiff_t>(most));
  places.resize(most);
  for (std::size_t i = 0; i < most; ++i) places[i] = lots[i].second;
  std::ranges::sort(places);
  return places;
}

Features PoolIndex::features_at(std::uint32_t place) const {
  return store_.cases.features(entries_[place].number, task_.profile.columns.size());
}

bool PoolIndex::is_sparse() const {
  constexpr std::size_t kLookedAt = 32, kLeastWidth = 128, kValuesForAnEntry = 16;
  const std::size_t width = task_.profile.columns.size();
  if (task_.profile.source != Source::rows || task_.start || width < kLeastWidth || size() == 0) return false;
  std::size_t entries = 0;
  for (std::size_t i = 0; i < kLookedAt; ++i) entries += features_at(i * size() / kLookedAt).entries().size();
  return kValuesForAnEntry * entries <= kLookedAt * width;
}

SparseRows PoolIndex::sparse_features_of(std::span<const std::uint32_t> places) const {
  SparseRows rows(std::vector<float>(task_.profile.columns.size()));
  for (const std::uint32_t place : places) rows.append(features_at(place).entries());
  return rows;
}

Rows PoolIndex::features_of(std::span<const std::uint32_t> places) const {
  Rows rows(task_.profile.columns.size(), places.size());
  std::vector<std::size_t> order(places.size());  // that of the file
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) { return places[i]; });
  for (const std::size_t i : order) features_at(places[i]).copy_to(rows[i]);
  return rows;
}

Case PoolIndex::case_at(std::uint32_t place) const {
  Case one = store_.cases.origin(entries_[place].number);
  one.status = entries_[place].gradable ? Status::ok : Status::ungradable;
  one.features = features_at(place);
  return one;
}

std::vector<Case> PoolIndex::sample(std::size_t most) const {
  std::vector<Case> cases;
  for (const std::uint32_t place : drawn(places_from(0, size()), most, 0)) cases.push_back(case_at(place));
  return cases;
}

Preparation PoolIndex::choose_preparation(ScalingKind kind, std::size_t most) const {
  // A column that is zero throughout the sample would be lost to the learner.
  constexpr std::size_t kMostSparse = 50'000;
  const bool sparse = is_sparse();
  const std::vector<std::uint32_t> places = drawn(places_from(0, size()), sparse ? kMostSparse : most, 0);
  if (sparse) return Preparation::choose(sparse_features_of(places), kind);
  std::vector<std::uint64_t> groups;
  groups.reserve(places.size());
  for (const std::uint32_t place : places)
    groups.push_back(hash_of(store_.cases.origin(entries_[place].number).group));
  return task_.choose_preparation(features_of(places), groups, kind);
}

std::vector<Case> PoolIndex::cases_of(std::span<const Example> examples) const {
  std::vector<Case> cases;
  for (const Example& example : examples) cases.push_back(case_at(example.place));
  return cases;
}

LoadedPool PoolIndex::load(const Preparation& preparation, std::size_t most_examples, std::size_t most_open,
                           GroupsOf groups_of) const {
  LoadedPool loaded{.examples =
                        thinned(has_long_stretches() ? with_stretches_thinned(examples_, acts_) : examples_,
                                most_examples)};
  std::vector<std::uint32_t> places = drawn(open_, most_open, examples_.size());
  Pool& pool = loaded.pool;
  if (!places.empty())
    pool.ungraded_weight = static_cast<double>(open()) / static_cast<double>(places.size());
  for (Example& example : loaded.examples) places.push_back(std::exchange(example.place, places.size()));
  pool.cases = is_sparse() ? Prepared{preparation.apply(sparse_features_of(places))}
                           : task_.prepare(features_of(places), preparation);
  for (const std::uint32_t place : places) {
    pool.keys.push_back(entries_[place].key);
    pool.gradable.push_back(entries_[place].gradable);
    loaded.numbers.push_back(entries_[place].number);
  }
  const bool video = task_.profile.source == Source::frames;
  pool.groups.resize(places.size());
  const bool all = video || groups_of == GroupsOf::all;
  for (std::size_t i = all ? 0 : places.size() - loaded.examples.size(); i < places.size(); ++i) {
    const Case origin = store_.cases.origin(loaded.numbers[i]);
    pool.groups[i] = hash_of(origin.group);
    if (video) pool.frames.push_back(FramePlace::of(origin.frame.value()));
  }
  return loaded;
}

std::vector<QualityGrade> PoolIndex::quality_grades() const {
  const auto column = task_.profile.column(task_.profile.quality_column);
  if (!column || given_up_.empty()) return {};
  std::vector<std::uint32_t> places = given_up_;
  for (const Example& example : examples_) places.push_back(example.place);
  const Rows rows = features_of(places);
  std::vector<QualityGrade> grades;
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (entries_[places[i]].gradable) grades.push_back({rows[i][*column], i >= given_up_.size()});
  }
  return grades;
}

}  // namespace saccade
